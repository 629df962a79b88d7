// Phoenix's own client joins a channel, pushes one event and sends one heartbeat.
const { Socket } = require("phoenix");

const socket = new Socket(process.argv[2], { transport: require("ws"), params: { token: "a b" }, heartbeatIntervalMs: 500 });
socket.connect();
const channel = socket.channel("room:lobby", { name: 'Zoë "Z"' });
channel.join().receive("ok", () => channel.push("new_msg", { body: "hi" }));
setTimeout(() => process.exit(0), 800);
