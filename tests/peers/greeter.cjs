// A gRPC server for tests/data/greeter.proto, from grpc-js. It prints its port, and then each name that it greets.
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

const { Greeter } = grpc.loadPackageDefinition(loader.loadSync(`${__dirname}/../data/greeter.proto`)).shop;
const server = new grpc.Server();
server.addService(Greeter.service, {
    Greet: (call, done) => process.stdout.write(`${call.request.name}\n`, () => done(null, call.request)),
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => console.log(port));
