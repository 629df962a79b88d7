// Fills a LiveKit room with Chromium's own clients, all in one page. Its one argument is JSON: url, key, secret,
// publishers, subscribers and video. It prints "ready" once every track flows, and then answers each line of its input
// with the bytes of payload that the first publisher has sent so far, by layer.
const jwt = require("jsonwebtoken");
const readline = require("readline");
const { chromium } = require("playwright-core");

const options = JSON.parse(process.argv[2]);

// Runs in the page.
async function fillRoom({ url, tokens, publishers, video }) {
    const { Room, Track, VideoPreset, VideoQuality } = LivekitClient;
    const turnSeconds = 4;
    const sound = new AudioContext();

    // The publishers speak in turns, and a room's hum is all that the others send.
    function microphone(person) {
        const voice = new OscillatorNode(sound, { type: "sawtooth", frequency: 140 });
        const melody = new OscillatorNode(sound, { frequency: 3 });
        melody.connect(new GainNode(sound, { gain: 60 })).connect(voice.frequency);
        const volume = new GainNode(sound, { gain: 0 });
        for (let turn = 0; turn < 200; ++turn) {
            volume.gain.setValueAtTime(turn % publishers === person ? 0.3 : 0, turn * turnSeconds);
        }
        const output = new MediaStreamAudioDestinationNode(sound, { channelCount: 1 });
        voice.connect(volume).connect(output);
        voice.start();
        melody.start();
        return output.stream.getAudioTracks()[0];
    }

    // Moving shapes keep the encoder at its bitrate.
    function camera() {
        const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
        const pen = canvas.getContext("2d");
        setInterval(() => {
            for (let shape = 0; shape < 30; ++shape) {
                pen.fillStyle = `hsl(${Math.random() * 360} 50% 50%)`;
                pen.fillRect(Math.random() * 640, Math.random() * 360, 30, 30);
            }
        }, 50);
        return canvas.captureStream().getVideoTracks()[0];
    }

    const rooms = [];
    for (const [person, token] of tokens.entries()) {
        const room = new Room({ dynacast: true });
        rooms.push(room);
        await room.connect(url, token, { autoSubscribe: person >= publishers, rtcConfig: { iceServers: [] } });
        if (person < publishers) {
            await room.localParticipant.publishTrack(microphone(person), { source: Track.Source.Microphone, forceStereo: false });
        }
        if (person < publishers && video) {
            await room.localParticipant.publishTrack(camera(), {
                source: Track.Source.Camera,
                videoCodec: "vp8",
                degradationPreference: "maintain-resolution",
                videoEncoding: { maxBitrate: 600000, maxFramerate: 20 },
                videoSimulcastLayers: [new VideoPreset(320, 180, 250000, 15)],
            });
        }
    }
    const tracksIn = (room) => [...room.remoteParticipants.values()].flatMap((other) => [...other.trackPublications.values()]);
    for (const room of rooms.slice(publishers)) {
        while (tracksIn(room).filter((track) => track.isSubscribed).length < publishers * (video ? 2 : 1)) {
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
        // This is the speaker layout.
        for (const other of room.remoteParticipants.values()) {
            other.getTrackPublication(Track.Source.Camera)?.setVideoQuality(other.identity === "0" ? VideoQuality.HIGH : VideoQuality.LOW);
        }
    }
    window.rooms = rooms;
}

// Runs in the page.
async function bytesSent() {
    const sent = {};
    for (const { track } of window.rooms[0].localParticipant.trackPublications.values()) {
        for (const report of (await track.getRTCStatsReport()).values()) {
            if (report.type === "outbound-rtp") sent[report.rid ?? report.kind] = report.bytesSent - report.retransmittedBytesSent;
        }
    }
    return sent;
}

async function main() {
    const browser = await chromium.launch({
        executablePath: "/usr/bin/chromium",
        args: ["--autoplay-policy=no-user-gesture-required", "--disable-features=WebRtcHideLocalIpsWithMdns", "--use-fake-ui-for-media-stream"],
    });
    const page = await browser.newPage({ permissions: ["camera", "microphone"] });
    await page.goto(options.url.replace("ws", "http"));
    await page.addScriptTag({ path: require.resolve("livekit-client") });
    const room = `browsers-${process.pid}`;
    const tokens = Array.from({ length: options.publishers + options.subscribers }, (_, person) =>
        jwt.sign({ video: { roomJoin: true, room } }, options.secret, { issuer: options.key, subject: `${person}`, expiresIn: "1h" }));
    await page.evaluate(fillRoom, { ...options, tokens });
    console.log("ready");
    for await (const _ of readline.createInterface({ input: process.stdin })) {
        console.log(JSON.stringify(await page.evaluate(bytesSent)));
    }
    await page.evaluate(() => Promise.all(window.rooms.map((each) => each.disconnect())));
    await browser.close();
}

main();
