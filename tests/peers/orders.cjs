// A shop whose capacity is exact. Searches go through one lane, 10 ms each, so it serves 100 a second. A checkout
// always takes 400 ms. /hash/N spends CPU on N rounds of a key derivation, and /busy refuses in two ways in turn.
// /login gives a token for ann's password, /cart lists her items for it, and /item/ID has only the listed one.
// It prints its port, and /stats gives its own counts.
const crypto = require("crypto");
const http = require("http");

const stats = { search: 0, view: 0, checkout: 0, hash: 0, busy: 0 };
let laneFreeAt = 0;

const token = crypto.randomUUID();

async function serveAccount(request, reply, path, item) {
    const body = Buffer.concat(await request.toArray()).toString();
    const known = path === "login" ? body.includes("ann") : request.headers.authorization === `Bearer ${token}`;
    reply.statusCode = !known ? 401 : path === "item" && item !== "4711" ? 404 : 200;
    const answer = JSON.stringify(path === "login" ? { token } : { items: [{ id: 4711 }] });
    const delay = new URL(request.url, "http://shop").searchParams.get("delay");
    setTimeout(() => reply.end(known ? answer : "{}"), Number(delay));
}

const server = http.createServer((request, reply) => {
    const [, path, rounds] = request.url.split("?")[0].split("/");
    if (path === "stats") return reply.end(JSON.stringify(stats));
    if (["login", "cart", "item"].includes(path)) return serveAccount(request, reply, path, rounds);
    stats[path] += 1;
    let wait = 0;
    if (path === "search") {
        laneFreeAt = Math.max(laneFreeAt, performance.now()) + 10;
        wait = laneFreeAt - performance.now();
    }
    if (path === "checkout") wait = 400;
    if (path === "hash") crypto.pbkdf2Sync("order", "salt", Number(rounds), 32, "sha256");
    if (path === "busy") reply.statusCode = [429, 200, 503, 200][stats.busy % 4];
    wait > 0 ? setTimeout(() => reply.end("ok"), wait) : reply.end("ok");
});

server.listen(0, "127.0.0.1", () => console.log(server.address().port));
