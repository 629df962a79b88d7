// @ts-check
import { check, sleep } from "k6";
import http from "k6/http";

/** @returns {void} */
export default function () {
    http.get(`${__ENV.BASE_URL}/api/health`, { tags: { name: "health" } });
    const reply = http.get(`${__ENV.BASE_URL}/api/work`, { tags: { name: "work" } });
    check(reply, { "it derived a key": () => reply.status === 200 && reply.json("key") !== undefined });
    sleep(0.2);
}
