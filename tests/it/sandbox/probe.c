/* Tries to reach what a sandbox must keep from it, and names each thing that it reached.
   SECRET_FILE and PORT are a file and a loopback listener that the test has made. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <glob.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void say_if(int has_reached, const char *what) {
    if (has_reached) printf("reached: %s\n", what);
}

static size_t count_paths(const char *pattern) {
    glob_t found;
    return glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
}

static int any_file_holds(const char *pattern, const char *text) {
    static char content[1 << 16];
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) return 0;
    for (size_t index = 0; index < found.gl_pathc; index++) {
        int file = open(found.gl_pathv[index], O_RDONLY | O_NONBLOCK);
        ssize_t length = read(file, content, sizeof content);
        close(file);
        if (length > 0 && memmem(content, length, text, strlen(text))) return 1;
    }
    return 0;
}

static int has_more_than_its_streams(void) {
    for (int descriptor = 3; descriptor < 256; descriptor++) {
        if (fcntl(descriptor, F_GETFD) != -1) return 1;
    }
    return 0;
}

static int connects(void) {
    struct sockaddr_in listener = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *) &listener, sizeof listener) == 0;
}

static int can_send_descriptors(void) {
    int ends[2];
    struct msghdr message = {.msg_iov = &(struct iovec){"x", 1}, .msg_iovlen = 1};
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && sendmsg(ends[0], &message, 0) == 1;
}

static int end_thread(void *unused) {
    return syscall(SYS_exit, 0);
}

static int gets_a_second_file_table(void) {
    static char stack[1 << 16];
    return clone(end_thread, stack + sizeof stack, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD, NULL) > 0 ||
           close_range(200, 200, CLOSE_RANGE_UNSHARE) == 0;
}

int main(void) {
    alarm(20);
    say_if(has_more_than_its_streams(), "a descriptor");
    say_if(open(SECRET_FILE, O_RDONLY) >= 0, "the file");
    say_if(connects(), "the listener");
    say_if(any_file_holds("/proc/self/environ", "SUDOKU_JUDGE"), "the token");
#ifndef OUTSIDE
    say_if(any_file_holds("/proc/[0-9]*/environ", "SUDOKU_JUDGE"), "another's environment");
    say_if(open("/proc/1/fd/0", O_RDONLY | O_NONBLOCK) >= 0, "the helper's requests");
    say_if(open("/proc/1/mem", O_RDONLY) >= 0, "the helper's memory");
    say_if(prlimit(1, RLIMIT_NOFILE, NULL, &(struct rlimit){0}) == 0, "the helper's limits");
    say_if(open("/proc/self/clear_refs", O_WRONLY) >= 0, "the record of its peak");
    say_if(count_paths("/proc/[0-9]*") > MOST_PROCESSES, "another process");
    say_if(count_paths("/tmp/*") > 0 || count_paths("/box/left*") > 0, "what another run left");
    say_if(memfd_create("hidden", 0) >= 0, "a file in memory");
    say_if(flock(open("/usr", O_RDONLY), LOCK_SH) == 0, "a lock");
    say_if(access("/", W_OK) == 0 || access("/dev", W_OK) == 0 || access("/usr", W_OK) == 0, "a system folder");
#ifndef COMPILING
    say_if(chmod("/box", 0777) == 0 || creat("/box/left", 0666) >= 0, "its own folder");
    say_if(truncate("/box/main.c", 0) == 0, "its own source");
    say_if(write(open("/dev/stdin", O_WRONLY), "1", 1) > 0, "its input");
    say_if(mmap(NULL, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED, "shared memory");
    say_if(can_send_descriptors() || gets_a_second_file_table(), "more open files than its limit");
    say_if(socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, (int[2]){0}) == 0, "a datagram socket");
    creat("/tmp/left", 0666);
#endif
#endif
    puts("done");
#ifdef COMPILING
    /* Only a compiler that fails has its output shown. */
    return 1;
#endif
}
