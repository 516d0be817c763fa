#include "platform/isolate.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The player sends an Order and a request, with a socket for the answer. Later it sends one byte,
 * to have the worker ended, and gets one back: whether it had run out of time. */
struct Isolator {
  IsolatedWork *work;
  size_t request_size;
  pid_t server; /* 0 if there is none. */
  int socket;
};

typedef struct Order {
  size_t bytes;
  int seconds;
} Order;

/* Sends or receives an order. `*far_end` goes with it. */
static bool pass_order(int socket, bool sends, Order *order, void *request, size_t size,
                       int *far_end) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
  struct msghdr message = {.msg_iov = (struct iovec[]){{order, sizeof *order}, {request, size}},
                           .msg_iovlen = 2,
                           .msg_control = control,
                           .msg_controllen = sizeof control};
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), far_end, sizeof(int));
  ssize_t count = 0;
  do count = sends ? sendmsg(socket, &message, MSG_NOSIGNAL) : recvmsg(socket, &message, 0);
  while (count < 0 && errno == EINTR);
  memcpy(far_end, CMSG_DATA(header), sizeof(int));
  return count == (ssize_t)(sizeof *order + size);
}

static int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

static void set_limit(int resource, rlim_t value) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return;
  limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
  setrlimit(resource, &limit);
}

/* A worker starts with all that the player had mapped. */
static void limit_memory(size_t bytes) {
  char pages[32] = "";
  FILE *status = fopen("/proc/self/statm", "r");
  if (!status) return;
  struct rlimit limit;
  if (fgets(pages, sizeof pages, status) && getrlimit(RLIMIT_AS, &limit) == 0) {
    rlim_t wanted = strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + bytes;
    if (wanted < limit.rlim_cur) set_limit(RLIMIT_AS, wanted);
  }
  fclose(status);
}

/* These two end with _exit, so that they flush none of the player's streams. */

static void run_worker(const Isolator *isolator, Order order, const void *request, int far_end) {
  signal(SIGXCPU, SIG_DFL);
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_CPU, (rlim_t)order.seconds);
  limit_memory(order.bytes);
  FILE *answer = fdopen(far_end, "wb");
  if (answer) isolator->work(request, answer);
  _exit(!answer || fflush(answer) != 0);
}

/* It ends when the player's end of the socket closes, however the player has ended. */
static void run_server(const Isolator *isolator, int socket) {
  int nowhere = open("/dev/null", O_RDWR), far_end = -1;
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (stream != socket) dup2(nowhere, stream);
  signal(SIGINT, SIG_IGN);
  signal(SIGCHLD, SIG_DFL);
  void *request = memory_new(1, isolator->request_size);
  for (Order order; pass_order(socket, false, &order, request, isolator->request_size, &far_end);) {
    pid_t worker = fork();
    if (worker == 0) {
      close(socket);
      run_worker(isolator, order, request, far_end);
    }
    close(far_end);
    char ran_out = 0;
    recv(socket, &ran_out, 1, 0);
    if (worker > 0) kill(worker, SIGKILL);
    int status = worker > 0 ? wait_for(worker) : 0;
    ran_out = (char)(WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU);
    send(socket, &ran_out, 1, MSG_NOSIGNAL);
  }
  _exit(0);
}

static void stop_server(Isolator *isolator) {
  if (!isolator->server) return;
  close(isolator->socket);
  kill(isolator->server, SIGKILL);
  wait_for(isolator->server);
  isolator->server = 0;
}

static bool start_server(Isolator *isolator) {
  int ends[2];
  stop_server(isolator);
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return false;
  pid_t server = fork();
  if (server == 0) {
    close(ends[0]);
    run_server(isolator, ends[1]);
  }
  close(ends[1]);
  if (server < 0) close(ends[0]);
  if (server > 0) isolator->server = server, isolator->socket = ends[0];
  return server > 0;
}

Isolator *isolator_create(IsolatedWork *work, size_t request_size) {
  Isolator *isolator = NEW(Isolator, 1);
  *isolator = (Isolator){.work = work, .request_size = request_size};
  start_server(isolator);
  return isolator;
}

void isolator_destroy(Isolator *isolator) {
  stop_server(isolator);
  free(isolator);
}

static FILE *place_order(const Isolator *isolator, Order order, const void *request) {
  int ends[2];
  if (!isolator->server || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return NULL;
  FILE *answer = fdopen(ends[0], "rb");
  bool sent = answer && pass_order(isolator->socket, true, &order, (void *)request,
                                   isolator->request_size, &ends[1]);
  close(ends[1]);
  if (!sent) answer ? fclose(answer) : close(ends[0]);
  return sent ? answer : NULL;
}

FILE *isolator_start(Isolator *isolator, const void *request, size_t bytes, int seconds) {
  Order order = {bytes, seconds};
  FILE *answer = place_order(isolator, order, request);
  /* If someone has killed the server, a late fork is better than none. */
  return answer || !start_server(isolator) ? answer : place_order(isolator, order, request);
}

bool isolator_finish(Isolator *isolator, FILE *answer) {
  char ran_out = 0;
  fclose(answer);
  if (send(isolator->socket, &ran_out, 1, MSG_NOSIGNAL) == 1)
    while (recv(isolator->socket, &ran_out, 1, 0) < 0 && errno == EINTR) continue;
  return ran_out != 0;
}

bool isolator_reply(FILE *answer, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = send(fileno(answer), (const char *)bytes + done, size - done, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

bool isolator_await(FILE *answer, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = recv(fileno(answer), (char *)bytes + done, size - done, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

void isolator_extend(int seconds) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_CPU, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    set_limit(RLIMIT_CPU, limit.rlim_cur + (rlim_t)seconds);
}
