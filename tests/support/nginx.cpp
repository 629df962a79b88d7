#include "tests/support/nginx.h"

#include "core/common/procfs.h"
#include "core/probes/http_get.h"
#include "tests/support/loopback.h"

#include <QTest>

#include <sys/socket.h>

namespace kneepoint::test {
namespace {

constexpr auto configuration = R"(
load_module /usr/lib/nginx/modules/ngx_http_echo_module.so;
daemon off;
pid nginx.pid;
events { worker_connections 12000; }
http {
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    log_format short '$status $server_protocol $request_method $uri $http_x_test $request_body';
    log_format timed '$msec $connection';
    access_log access.log short;
    absolute_redirect off;
    limit_req_zone $server_port zone=limited:1m rate=%4r/s;
    limit_conn_zone $server_port zone=few:1m;
    split_clients $request_id $luck { 25% 429; 25% 503; * none; }
    upstream peers { %5}
    upstream polled { %5}
    ssl_certificate cert.pem;
    ssl_certificate_key key.pem;
    log_format mutual '$status $request_method $request_uri $ssl_client_verify $ssl_session_reused $ssl_server_name '
                      '$server_addr $connection';
    server {
        listen 127.0.0.1:%6 ssl http2;
        listen 127.0.0.2:%6 ssl http2;
        ssl_protocols TLSv1.3;
        ssl_client_certificate cert.pem;
        ssl_verify_client on;
        access_log access.log mutual;
        location /ok { return 200 'hello'; }
        location /peer/ { proxy_pass http://peers/; gzip on; gzip_types *; }
    }
    server {
        listen 127.0.0.1:%1 backlog=4096;
        listen 127.0.0.1:%2 http2;
        listen 127.0.0.1:%3 ssl http2;
        location /ok { return 200 'hello'; }
        location /unlogged {
            access_log off;
            keepalive_requests 1000000000;
            location /unlogged/enter { add_header Set-Cookie 'visit=$request_id; Path=/'; return 200 '{"item": 7}'; }
            location /unlogged/inside { if ($cookie_visit = '') { return 401; } return 200 'hello'; }
            return 200 'hello';
        }
        location /timed { access_log access.log timed; keepalive_requests 1000000000; return 200 'hello'; }
        location /files/ { alias ./; }
        location /status { access_log off; stub_status; }
        location /slow { echo_sleep 0.05; echo hello; }
        location /stuck { echo_sleep 30; echo hello; }
        location /echo { echo_read_request_body; echo_request_body; }
        location /closing { keepalive_timeout 0; return 200 'hello'; }
        location /broken { return 503; }
        location /dropped { return 444; }
        location /moved { return 302 /ok; }
        location /elsewhere { return 302 http://localhost:%1/ok; }
        location /metrics {
            if ($http_authorization != 'Basic dXNlcjpwYXNz') { return 401; }
            return 200 '# TYPE requests counter\nrequests{via="nginx"} $connection_requests\nactive $connections_active\n';
        }
        location /peer/ {
            proxy_pass http://peers/; proxy_next_upstream off; proxy_http_version 1.1; proxy_buffering off;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
        }
        location /polled/ { proxy_pass http://polled/; proxy_next_upstream off; }
        location /signin { add_header Set-Cookie 'user=$arg_name; Path=/; Secure; HttpOnly'; return 303 /account; }
        location /account {
            if ($cookie_user = '') { return 401; }
            add_header X-User $cookie_user;
            return 200 '<a id="next" href="account/$cookie_user">Hello $cookie_user</a>';
        }
        location /mixed/ {
            if ($luck = 429) { return 429; }
            if ($luck = 503) { return 503; }
            rewrite ^/mixed(.*) $1 last;
        }
        location /limited { limit_req zone=limited burst=20 nodelay; echo hello; }
        location /delayed { limit_req zone=limited burst=2000; echo hello; }
        location /few { limit_conn few 8; echo_sleep 0.05; echo hello; }
        location /trickle/ { alias ./; limit_rate 200k; }
        location /gzip/ { alias ./; access_log off; gzip on; gzip_types *; gzip_comp_level 6; }
    }
})";

} // namespace

Nginx::Nginx(const QList<int>& upstreamPorts) {
    QString upstreams;
    for (const int port : upstreamPorts) {
        upstreams += QStringLiteral("server 127.0.0.1:%1 max_fails=0; ").arg(port);
    }
    {
        const std::array sockets{BoundSocket(SOCK_STREAM), BoundSocket(SOCK_STREAM), BoundSocket(SOCK_STREAM),
                                 BoundSocket(SOCK_STREAM)};
        std::tie(m_port, m_h2Port, m_tlsPort, m_mutualPort) =
            std::tuple(sockets[0].port, sockets[1].port, sockets[2].port, sockets[3].port);
    }
    m_process.setWorkingDirectory(m_files.path({}));
    m_process.start("openssl",
                    QString("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key.pem "
                            "-out cert.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost")
                        .split(' '));
    m_process.waitForFinished();
    const QString file = m_files.write("nginx.conf", QString(configuration)
                                                         .arg(m_port)
                                                         .arg(m_h2Port)
                                                         .arg(m_tlsPort)
                                                         .arg(limitedRate)
                                                         .arg(upstreams)
                                                         .arg(m_mutualPort)
                                                         .toUtf8());
    m_process.start("/usr/sbin/nginx", {"-p", m_files.path({}), "-c", file, "-e", "error.log"});
    waitUntil([this] { return acceptsConnections(m_port) && workerPid() != 0; });
}

Nginx::~Nginx() {
    m_process.terminate();
    m_process.waitForFinished();
}

void Nginx::publishText(const QString& name, int kilobytes) const {
    QByteArray text;
    for (qint64 item = 0; text.size() < qint64{1000} * kilobytes; ++item) {
        text += "item " + QByteArray::number(item * item * 7919 % 1'000'003) + ", ";
    }
    publish(name, text);
}

QString Nginx::url(const QString& path) const {
    return QStringLiteral("http://127.0.0.1:%1").arg(m_port) + path;
}

QString Nginx::h2Url(const QString& path) const {
    return QStringLiteral("http://127.0.0.1:%1").arg(m_h2Port) + path;
}

QString Nginx::tlsUrl(const QString& host, const QString& path) const {
    return QStringLiteral("https://%1:%2").arg(host).arg(m_tlsPort) + path;
}

QString Nginx::mutualUrl(const QString& path) const {
    return QStringLiteral("https://localhost:%1").arg(m_mutualPort) + path;
}

void Nginx::publish(const QString& name, const QByteArray& content) const {
    // Its worker may be another user's process.
    for (const QString& path : {m_files.path({}), m_files.write(name, content)}) {
        QFile::setPermissions(path, QFile::permissions(path) | QFile::ReadOther | QFile::ExeOther);
    }
}

int Nginx::workerPid() const {
    const QString master = QString::number(pid());
    QProcess search;
    search.start("pgrep", {"-P", master});
    search.waitForFinished();
    return search.readAll().trimmed().toInt();
}

Nanos Nginx::scheduledTime() const {
    return Nanos(procfs::read(QStringLiteral("/proc/%1/schedstat").arg(workerPid())).split(' ').first().toLongLong());
}

qint64 Nginx::requests() const {
    return HttpGet(url("/status"), {.timeout = 10s, .largestReply = 1024})
        .fetch()
        .split('\n')
        .value(2)
        .split(' ')
        .value(3)
        .toLongLong();
}

QStringList Nginx::takeLog() {
    // nginx logs a request just after it has replied.
    QTest::qWait(100);
    const QStringList lines = m_files.read("access.log").split('\n', Qt::SkipEmptyParts);
    return lines.mid(std::exchange(m_linesTaken, lines.size()));
}

} // namespace kneepoint::test
