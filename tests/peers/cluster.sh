#!/usr/bin/env bash
# A real Kubernetes node with its control plane. Run it as root in a private network, as the first process of new
# mount and pid namespaces, so that all of it ends with it. It writes FOLDER/up once it is ready.
# Usage: cluster.sh FOLDER ADDRESS PEERS WORKER RBAC
set -euo pipefail
readonly folder=$1 address=$2 peers=$3 worker=$4 rbac=$5
export PATH=$peers/kubernetes/bin:$peers/docker/usr/bin:$peers/docker/usr/sbin:/usr/sbin:/usr/bin
cd "$folder"

isolate() {
    local place setting
    mount --make-rshared /
    for place in /run /var/lib /var/log /usr/libexec; do
        mount -t tmpfs none "$place"
    done
    # The kubelet would change these for the whole machine, unless they already have the values that it wants.
    for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
        kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
        echo "${setting#*=}" >"/run/${setting//\//-}"
        mount --bind "/run/${setting//\//-}" "/proc/sys/${setting%=*}"
    done
}

eventually() {
    until "$@" >/dev/null 2>&1; do sleep 0.3; done
}

write_kubeconfig() {
    local -r user=$1
    cat >"$user.yaml" <<EOF
apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: "https://$address:6443", insecure-skip-tls-verify: true}}]
users: [{name: test, user: {token: $user-token}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
EOF
}

start_control_plane() {
    printf '%s\n' 'admin-token,admin,1,system:masters' 'tester-token,tester,2' >tokens
    openssl genrsa -out accounts.key 2048 2>/dev/null
    etcd --data-dir /var/lib/etcd --unsafe-no-fsync 2>etcd.log &
    kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=/var/lib/certificates --token-auth-file=tokens \
        --bind-address="$address" --advertise-address="$address" --authorization-mode=RBAC \
        --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key \
        --service-account-issuer=test --service-cluster-ip-range=10.98.0.0/24 \
        --kubelet-preferred-address-types=InternalIP 2>api.log &
    eventually kubectl get --raw /readyz
    kube-controller-manager --kubeconfig=admin.yaml --leader-elect=false --secure-port=0 2>controllers.log &
    kube-scheduler --kubeconfig=admin.yaml --leader-elect=false --secure-port=0 2>scheduler.log &
}

# An image of these programs and their libraries, made without a registry.
import_image() {
    local -r name=$1 command=$2 root=/run/images/$1
    local program digest
    mkdir -p "$root"/layer/{bin,etc,tmp}
    for program in "${@:3}"; do
        cp "$program" "$root/layer/bin"
        { ldd "$program" 2>/dev/null || true; } | { grep -o '/[^ ]*' || true; } | xargs -r cp -L --parents -t "$root/layer"
    done
    if [[ -e $root/layer/bin/busybox ]]; then
        for program in sh grep sleep; do ln -s busybox "$root/layer/bin/$program"; done
    fi
    echo 'root::0:0::/:' >"$root/layer/etc/passwd"
    echo 'root::0:' >"$root/layer/etc/group"
    tar -C "$root/layer" -cf "$root/layer.tar" .
    digest=$(sha256sum <"$root/layer.tar" | cut -d' ' -f1)
    printf '{"os": "linux", "architecture": "%s", "config": {"Cmd": %s, "Env": ["PATH=/bin"]},
        "rootfs": {"type": "layers", "diff_ids": ["sha256:%s"]}}' "$architecture" "$command" "$digest" >"$root/config.json"
    printf '[{"Config": "config.json", "RepoTags": ["images.test/%s:1"], "Layers": ["layer.tar"]}]' "$name" \
        >"$root/manifest.json"
    tar -C "$root" -c manifest.json config.json layer.tar | ctr -n k8s.io images import -
    rm -r "$root"
}

start_node() {
    mkdir /run/cni
    echo '{"cniVersion": "0.3.1", "name": "lo", "type": "loopback"}' >/run/cni/loopback.conf
    cat >containerd.toml <<EOF
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "images.test/tools:1"
restrict_oom_score_adj = true
cni = { conf_dir = "/run/cni" }
EOF
    containerd --config containerd.toml 2>containerd.log &
    eventually ctr version
    import_image tools '["sleep", "86400"]' "$peers/docker/bin/busybox" "$worker" /usr/sbin/nginx
    import_image shell-less '["nginx"]' /usr/sbin/nginx
    cat >kubelet.yaml <<EOF
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: $address
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupsPerQOS: false
enforceNodeAllocatable: []
evictionHard: {memory.available: 1Mi}
failSwapOn: false
makeIPTablesUtilChains: false
oomScoreAdj: $(cat /proc/self/oom_score_adj)
resolvConf: ""
EOF
    kubelet --config=kubelet.yaml --kubeconfig=admin.yaml --node-ip="$address" --hostname-override=node-1 \
        --node-labels=pool=load 2>kubelet.log &
}

# The tester may do only what the shipped roles allow.
admit_tester() {
    local space
    for space in load shop strict; do
        kubectl create namespace "$space"
        kubectl --namespace "$space" apply --filename "$rbac"
        eventually kubectl --namespace "$space" get serviceaccount default
    done
    kubectl label namespace strict pod-security.kubernetes.io/enforce=restricted
    kubectl --namespace load create rolebinding workers --role kneepoint-workers --user tester
    kubectl --namespace strict create rolebinding workers --role kneepoint-workers --user tester
    kubectl --namespace shop create rolebinding probe --role kneepoint-probe --user tester
}

architecture=$(dpkg --print-architecture)
export KUBECONFIG=$folder/admin.yaml KUBECACHEDIR=$folder/cache
isolate
write_kubeconfig admin
write_kubeconfig tester
start_control_plane
start_node
admit_tester
eventually kubectl wait --for=condition=Ready node/node-1
touch up
wait
