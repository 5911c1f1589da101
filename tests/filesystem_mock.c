// An LD_PRELOAD library that simulates the file system limits named in the variable MOCK.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_mocked(const char *name) { return strstr(getenv("MOCK"), name) != NULL; }

static int fail_with(int code) {
    errno = code;
    return -1;
}

int openat(int directory, const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int mode = va_arg(arguments, int);
    va_end(arguments);
    if ((flags & O_TMPFILE) == O_TMPFILE && is_mocked("no-tmpfile")) return fail_with(EOPNOTSUPP);
    return syscall(SYS_openat, directory, path, flags, mode);
}

int linkat(int old_directory, const char *old, int new_directory, const char *new, int flags) {
    if (is_mocked("no-proc")) return fail_with(ENOENT);
    return syscall(SYS_linkat, old_directory, old, new_directory, new, flags);
}

int renameat(int old_directory, const char *old, int new_directory, const char *new) {
    if (is_mocked("mount-point")) return fail_with(EBUSY);
    if (is_mocked("disk-full")) return fail_with(ENOSPC);
    if (is_mocked("signal")) raise(SIGTERM);
    return syscall(SYS_renameat2, old_directory, old, new_directory, new, 0);
}

int fchown(int file, uid_t user, gid_t group) {
    if (is_mocked("other-owner")) return fail_with(EPERM);
    return syscall(SYS_fchown, file, user, group);
}
