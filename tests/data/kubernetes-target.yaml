# Two replicas of nginx that share one port of the node, and one access log in the folder LOGS.
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
  nginx.conf: |
    daemon off;
    user root;
    pid /tmp/nginx.pid;
    events {}
    http {
      client_body_temp_path /tmp; proxy_temp_path /tmp; fastcgi_temp_path /tmp;
      uwsgi_temp_path /tmp; scgi_temp_path /tmp;
      log_format short '$status $http_x_test';
      access_log /logs/access.log short;
      server {
        listen 10.99.0.1:8080 reuseport;
        location / { return 200 hello; }
        location /ready { access_log off; return 200; }
      }
    }
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata: {labels: {app: web}}
    spec:
      hostNetwork: true
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      containers:
        - name: nginx
          image: images.test/tools:1
          command: [nginx, -e, stderr, -c, /config/nginx.conf]
          resources: {requests: {cpu: 10m}, limits: {cpu: 500m, memory: 64Mi}}
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 1}
          volumeMounts: [{name: config, mountPath: /config}, {name: logs, mountPath: /logs}]
      volumes:
        - {name: config, configMap: {name: web}}
        - {name: logs, hostPath: {path: LOGS}}
