#!/usr/bin/env bash
# A real sshd on loopback with keys of its own. Run it as root in a new mount namespace.
# Usage: sshd.sh PROGRAM FOLDER PORT PATH_THERE
set -euo pipefail
readonly program=$1 folder=$2 port=$3 path_there=$4
cd "$folder"

ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N '' -f user_key
echo "there $(cat host_key.pub)" >known_hosts
cat >ssh_config <<EOF
HostName 127.0.0.1
Port $port
User root
HostKeyAlias there
IdentityFile $folder/user_key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile $folder/known_hosts
GlobalKnownHostsFile /dev/null
EOF

# It wants an account and a folder that only its installed package has. Root's own login scripts stay out of it.
printf '%s\n' "root::0:0::$folder:/bin/sh" 'sshd:*:990:990::/run/sshd:/bin/false' >passwd
mount --bind passwd /etc/passwd
mount -t tmpfs -o mode=755 none /run
mkdir /run/sshd

exec "$program" -D -f /dev/null -E "$folder/log" -h "$folder/host_key" -p "$port" -o ListenAddress=127.0.0.1 \
    -o "AuthorizedKeysFile=$folder/user_key.pub" -o StrictModes=no -o PasswordAuthentication=no -o PidFile=none \
    -o "SetEnv=PATH=$path_there"
