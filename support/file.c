/* file.c: whole files, paths and scratch folders. */
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Closes a descriptor and leaves errno as it was. */
static bool close_with(int descriptor, bool result)
{
    int error = errno;
    close(descriptor);
    errno = error;
    return result;
}

static bool read_to_end(Arena *arena, int descriptor, size_t limit, Bytes *contents)
{
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    /* One byte more than expected, to meet the end without growing. */
    size_t size = 0, capacity = MIN(expected, limit) + 1;
    char *bytes = arena_alloc(arena, capacity);
    while (MAX(size, expected) <= limit) {
        if (size == capacity) {
            capacity = 2 * capacity + BUFSIZ;
            bytes = memcpy(arena_alloc(arena, capacity), bytes, size);
        }
        ssize_t count = read(descriptor, bytes + size, capacity - size);
        if (count == 0) {
            *contents = (Bytes){bytes, size};
            return true;
        }
        if (count > 0)
            size += count;
        else if (errno != EINTR)
            return false;
    }
    errno = EFBIG;
    return false;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 &&
           close_with(descriptor, read_to_end(arena, descriptor, limit, contents));
}

bool file_write(const char *path, Bytes contents)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    for (size_t done = 0; done < contents.size;) {
        ssize_t count = write(descriptor, (const char *)contents.data + done, contents.size - done);
        if (count >= 0)
            done += count;
        else if (errno != EINTR)
            return close_with(descriptor, false);
    }
    return close(descriptor) == 0;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? arena_strndup(arena, path, MAX(slash - path, 1)) : arena_strdup(arena, ".");
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool folder_create(const char *path)
{
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof prefix) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        memcpy(prefix, path, end);
        prefix[end] = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

char *folder_create_temporary(Arena *arena)
{
    const char *parent = getenv("TMPDIR");
    char *path = parent && *parent ? mkdtemp(arena_printf(arena, "%s/jitcu-XXXXXX", parent)) : NULL;
    return path ? path : mkdtemp(arena_strdup(arena, "/tmp/jitcu-XXXXXX"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
