# Raises nginx's limits on connections: sed -i -f deploy/nginx-limits.sed /etc/nginx/nginx.conf
# They cannot be set from conf.d. Each socket takes two connections, and each connection an open file.
# With Debian's limits, a worker answers 500 after about 380 sockets.
/^[[:space:]]*worker_rlimit_nofile/d
s/worker_connections[[:space:]]*[0-9]*;/worker_connections 16384;/
s/^events/worker_rlimit_nofile 17408;\n&/
