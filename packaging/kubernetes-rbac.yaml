# What Kneepoint needs of a cluster. Apply it in the workers' namespace and in the target's, and bind each role
# where it is needed.

# For `--on kubernetes:NAMESPACE`.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kneepoint-workers
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  # kubectl asks with `get` over WebSocket and with `create` over SPDY.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  # They alone say why a quota or an admission rule refused the pods.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
---
# For a probe of kind `kubernetes`.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: kneepoint-probe
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
---
# Only for a probe with `exec = false`, or of images without a shell. It opens the whole kubelet API, so bind it sparingly.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kneepoint-kubelet
rules:
  - apiGroups: [""]
    resources: [nodes/proxy]
    verbs: [get]
