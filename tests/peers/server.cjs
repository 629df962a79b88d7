// WebSocket and SSE from the `ws` and `better-sse` libraries, and the same protocols done badly on purpose.
// It prints its port, and /stats gives its own counts.
const http = require("http");
const net = require("net");
const zlib = require("zlib");
const { WebSocketServer } = require("ws");
const { createSession } = require("better-sse");

const stats = { open: 0, sockets: 0, messages: 0, pings: 0, streams: 0, events: 0, lastEventIds: [], users: [], frames: [], targets: [], hops: [],
                relayed: 0, lateHeads: 0, promptHeads: 0 };
const failedOnce = new Set();
const streamHead = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
const chunk = (text) => `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`;
const later = (action) => setTimeout(action, 300);

function flood(socket, piece) {
    while (!socket.destroyed && socket.write(piece));
    socket.once("drain", () => setImmediate(flood, socket, piece));
}

// Every other call waits before it calls `head`, and the rest before they call `body`.
function pauseInTurn(head, body = () => {}) {
    const late = stats.lateHeads <= stats.promptHeads;
    stats[late ? "lateHeads" : "promptHeads"]++;
    if (!late) head();
    later(() => {
        if (late) head();
        body();
    });
}

function every(socket, millis, action) {
    const timer = setInterval(action, millis);
    socket.on("close", () => clearInterval(timer));
}

const streamFaults = {
    endless: (socket) => later(() => flood(socket, chunk("data: " + "x".repeat(60000)))),
    drip: (socket) => every(socket, 50, () => socket.write(chunk("d"))),
    reset: (socket) => later(() => socket.resetAndDestroy()),
    half: (socket) => later(() => socket.end()),
    ends: (socket) => later(() => socket.write("0\r\n\r\n")),
    silent: () => {},
    leak: (socket) => socket.on("end", () => stats.open++),
};

const socketFaults = {
    huge: (socket) => socket.write(Buffer.from([0x82, 127, 0, 0, 1, 0, 0, 0, 0, 0])),
    endless: (socket) => {
        socket.write(Buffer.from([0x02, 0]));
        flood(socket, Buffer.concat([Buffer.from([0x00, 126, 0xea, 0x60]), Buffer.alloc(60000)]));
    },
    drip: (socket) => {
        socket.write(Buffer.from([0x81, 125]));
        every(socket, 50, () => socket.write("d"));
    },
    reset: (socket) => socket.resetAndDestroy(),
    half: (socket) => socket.end(),
    garbage: (socket) => socket.write(Buffer.from([0xff, 0])),
    kicked: (socket, client) => client.close(4001),
};

const pages = {
    stats: (request, response) => response.end(JSON.stringify(stats)),
    metrics: (request, response) => response.end(`open_streams ${stats.open}\n`),
    endless: (request, response) => flood(response, "x".repeat(60000)),
    drip: (request, response) => every(response, 50, () => response.write("d")),
    reset: (request) => request.socket.resetAndDestroy(),
    packed: (request, response) => response.setHeader("Content-Encoding", "gzip").end(zlib.gzipSync('{"id": 7}')),
    echo: (request, response) => request.pipe(response),
    // /hop/307/303 redirects with 307 to /hop/303, and that with 303 to /hop. The query's `to` replaces the last address.
    hop: async (request, response, status) => {
        const body = Buffer.concat(await request.toArray()).toString();
        stats.hops.push({ method: request.method, url: request.url, headers: request.headers, body });
        if (!Number(status)) return response.end("arrived");
        const next = new URL(request.url.replace(`/${status}`, ""), "http://unused");
        const location = (next.pathname === "/hop" && next.searchParams.get("to")) || next.pathname + next.search;
        response.writeHead(Number(status), { Location: location }).end("moved");
    },
    pause: (request, response) => {
        response.writeHead(200, { "Content-Type": "text/event-stream" });
        // Over HTTP/2 nginx holds the headers back until some of the body has come.
        pauseInTurn(() => response.write(":\n"), () => response.end("data: hello\n\n"));
    },
    upload: (request, response) => later(() => request.on("end", () => response.end()).resume()),
    // Each address fails once, with a status of its own.
    once: (request, response) => {
        const fails = !failedOnce.has(request.url);
        failedOnce.add(request.url);
        response.writeHead(fails ? 399 + failedOnce.size : 200).end();
    },
    // Answers with a new port, whose connections are passed on to the given port of this machine after a pause.
    relay: (request, response, port) => {
        const relay = net.createServer({ noDelay: true }, (client) => {
            stats.relayed++;
            client.on("error", () => {});
            later(() => client.pipe(net.connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => {})).pipe(client));
        });
        relay.listen(0, "127.0.0.1", () => response.end(String(relay.address().port)));
    },
    stream: (request, response, fault) => {
        stats.open++;
        request.socket.on("close", () => stats.open--);
        request.socket.write(streamHead + chunk("data: hello\n\n"));
        streamFaults[fault](request.socket);
    },
    sse: async (request, response, variant) => {
        const session = await createSession(request, response, { keepAlive: 200, retry: 100 });
        const last = Number(session.lastId);
        stats.streams++;
        stats.lastEventIds.push(last);
        const push = (name, id) => session.isConnected && session.push({}, name, String(id)) && stats.events++;
        push("greeting", last + 1);
        setTimeout(() => {
            push("ready", last + 2);
            if (variant === "ending") response.end();
        }, 150);
    },
};

const server = http.createServer((request, response) => {
    const [, page, variant] = request.url.replace(/^http:..[^/]*/, "").split(/[/?]/);
    (pages[page] ?? (() => response.writeHead(404).end()))(request, response, variant);
});

function answerPhoenix(client, text) {
    stats.frames.push(text);
    const [joinRef, ref, topic, event] = JSON.parse(text);
    const reply = (replyRef, status) => client.send(JSON.stringify([joinRef, replyRef, topic, "phx_reply", { response: {}, status }]));
    if (event === "crash") return client.send(JSON.stringify([joinRef, joinRef, topic, "phx_error", {}]));
    if (event !== "slow") return reply(ref, topic === "room:secret" ? "error" : "ok");
    // Neither a broadcast nor the reply to something else is the answer.
    client.send(JSON.stringify([null, null, topic, "slow", {}]));
    reply("0", "ok");
    setTimeout(reply, 100, ref, "ok");
}

const verifyClient = ({ req }, admit) => (req.url === "/pause" ? pauseInTurn(() => admit(true)) : admit(req.url !== "/forbidden"));
const sockets = new WebSocketServer({ server, verifyClient });
sockets.on("connection", (client, request) => {
    const [, path, fault] = request.url.split(/[/?]/);
    stats.sockets++;
    stats.targets.push(request.url);
    stats.users.push(request.headers.cookie);
    client.on("error", () => {});
    client.on("ping", () => stats.pings++);
    if (path === "fault") return later(() => socketFaults[fault](request.socket, client));
    if (path === "deaf") return request.socket.pause();
    if (path === "greeting") client.send("welcome");
    client.on("message", (message) => {
        stats.messages++;
        if (path === "socket") return answerPhoenix(client, String(message));
        if (path !== "fragments") return setTimeout(() => client.send(String(message)), [path, String(message)].includes("slow") ? 50 : 0);
        client.send("he", { fin: false });
        client.ping();
        client.send("llo");
    });
});

server.listen(0, "127.0.0.1", () => console.log(server.address().port));
