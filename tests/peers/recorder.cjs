// Records every request as it came, and answers in the odd ways that real servers have. It prints its port, and /stats
// gives the requests since it was last asked.
const crypto = require("crypto");
const http = require("http");
const zlib = require("zlib");
const { Server } = require("socket.io");

const requests = [];
let connections = 0;
let tokensGiven = 0;
const answered = new WeakSet();
const order = '{"item": {"z": 1.10, "a": [12345678901234567890123, "\\u00e9"]}, "note": "say \\"hi\\"", "ids": [1, 2, 3]}';
const packers = { gzip: zlib.gzipSync, deflate: zlib.deflateSync, br: zlib.brotliCompressSync,
                  // A frame of one block that is stored as it is.
                  zstd: (text) => Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, text.length, (text.length << 3 | 1) & 255, text.length >> 5, 0]), Buffer.from(text)]) };
const rawReplies = {
    "no-reason": "HTTP/1.1 200\r\nContent-Length: 4\r\n\r\nfine",
    "length-and-chunks": "HTTP/1.1 200 OK\r\nContent-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nfine\r\n0\r\n\r\n",
};

const pages = {
    order: (request, reply) => reply.end(order),
    packed: (request, reply, how) => reply.setHeader("Content-Encoding", how).end(packers[how]('{"state": "fine"}')),
    raw: (request, reply, which) => request.socket.write(rawReplies[which]),
    login: (request, reply) => reply.writeHead(302, { "Set-Cookie": "s=2; Path=/", Location: "/home" }).end(),
    crumbs: (request, reply) => reply.setHeader("Set-Cookie", ["a", "b", "c"].map((name) => `${name}=${"x".repeat(4000)}`)).end(),
    token: (request, reply) => reply.write(`{"access": "given-${++tokensGiven}`) && reply.end('"}'),
    // Like a server whose idle timeout ends just as the next request comes.
    racing: (request, reply) => (answered.has(request.socket) ? request.socket.end() : answered.add(request.socket) && reply.end()),
    refuse: (request, reply) => reply.writeHead(401).end(),
};

const server = http.createServer({ maxHeaderSize: 65536, requireHostHeader: false }, async (request, reply) => {
    if (request.url === "/stats") return reply.end(JSON.stringify({ requests: requests.splice(0) }));
    const body = Buffer.concat(await request.toArray()).toString("latin1");
    const { method, url, headersDistinct: headers, socket } = request;
    requests.push({ method, url, headers, body, connection: socket.number });
    const [, page, variant] = url.replace(/^http:..[^/]*/, "").split(/[/?]/);
    (pages[page] ?? (() => reply.end("ok")))(request, reply, variant);
});
server.on("connection", (socket) => (socket.number = ++connections));

const io = new Server(server, { pingInterval: 300, pingTimeout: 1000, destroyUpgrade: false });
io.on("connection", (client) => client.on("ask", (text) => client.emit("told", text)));

// A socket at /plain has 9 KB of headers. It notes each short frame's opcode and payload, and echoes it.
server.on("upgrade", (request, socket) => {
    if (!request.url.startsWith("/plain")) return;
    const accept = crypto.createHash("sha1").update(request.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
    socket.write(`HTTP/1.1 101\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nX-Policy: ${"x".repeat(9000)}\r\n` +
                 `Sec-WebSocket-Accept: ${accept.digest("base64")}\r\n\r\n`);
    socket.on("error", () => {}).on("data", (frame) => {
        const payload = frame.subarray(6).map((byte, index) => byte ^ frame[2 + (index % 4)]);
        requests.push({ url: request.url, opcode: frame[0] & 15, body: payload.toString("hex") });
        socket.write(Buffer.concat([Buffer.from([frame[0], payload.length]), payload]));
    });
});

server.listen(0, "127.0.0.1", () => console.log(server.address().port));
