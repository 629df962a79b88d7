// The orders study's API on Express, with jsonwebtoken's tokens, which last two seconds, and multer's uploads.
// It prints its port, and /stats gives what it was sent.
const express = require("express");
const jwt = require("jsonwebtoken");
const multer = require("multer");

const signingKey = require("crypto").randomBytes(32);
const stats = { logins: 0, orders: [], uploads: [] };
const app = express();

app.get("/stats", (request, reply) => reply.json(stats));
app.post("/login", express.json(), (request, reply) => {
    stats.logins++;
    reply.json({ token: jwt.sign({ sub: request.body.email }, signingKey, { expiresIn: 2 }) });
});
app.use((request, reply, next) => {
    const token = request.get("Authorization")?.replace("Bearer ", "");
    jwt.verify(token, signingKey, (error) => (error ? reply.sendStatus(401) : next()));
});
app.get("/search", (request, reply) => reply.json({ results: Array(20).fill(request.query.q) }));
app.get("/products/:id", (request, reply) => reply.json({ id: Number(request.params.id) }));
app.post("/orders", express.json(), (request, reply) => {
    stats.orders.push({ ...request.body, key: request.get("Idempotency-Key") });
    setTimeout(() => reply.sendStatus(201), 400);
});
app.post("/receipts", multer().single("receipt"), (request, reply) => {
    const { originalname, mimetype, buffer } = request.file;
    stats.uploads.push({ title: request.body.title, name: originalname, type: mimetype, content: String(buffer) });
    reply.sendStatus(201);
});

const server = app.listen(0, "127.0.0.1", () => console.log(server.address().port));
