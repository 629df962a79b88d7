import http from 'k6/http';
import { check, sleep } from 'k6';

export default function () {
    check(http.get(__ENV.BASE + '/api/health', { tags: { name: 'health' } }), { 'is up': (reply) => reply.status === 200 });
    check(http.get(__ENV.BASE + '/missing', { tags: { name: 'missing' } }), { 'is there': (reply) => reply.status === 200 });
    sleep(0.2);
}
