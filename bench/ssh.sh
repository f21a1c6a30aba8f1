#!/bin/sh
# Usage: ssh.sh BENCH   with motes on PATH.
# Measures the slow link once more through a real sshd, on a loopback port with throwaway keys.
set -eu
bench=$1
sshd=$(PATH=$PATH:/usr/sbin command -v sshd) || {
	echo "sshd is missing (Debian: openssh-server)" >&2
	exit 2
}
port=${MOTES_SSH_PORT:-22822}
keys=$(mktemp -d)
server=
trap 'kill $server 2>/dev/null; rm -rf "$keys"' EXIT
trap 'exit 2' HUP INT TERM

ssh-keygen -q -t ed25519 -N '' -f "$keys/host"
ssh-keygen -q -t ed25519 -N '' -f "$keys/user"
echo "motes-bench $(cat "$keys/host.pub")" >"$keys/known"
[ "$(id -u)" != 0 ] || mkdir -p /run/sshd
"$sshd" -D -f /dev/null -h "$keys/host" -o "ListenAddress=127.0.0.1:$port" -o PidFile=none \
	-o "AuthorizedKeysFile=$keys/user.pub" -o StrictModes=no -o PasswordAuthentication=no \
	-o KbdInteractiveAuthentication=no &
server=$!
sleep 1
kill -0 $server

"$bench" ssh "ssh -t -F /dev/null -i $keys/user -o IdentitiesOnly=yes -o BatchMode=yes \
	-o UserKnownHostsFile=$keys/known -o 'ProxyCommand=$bench relay $port' motes-bench"
