/* file.h: whole files, paths and scratch folders. After a failure, errno says why. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/arena.h"
#include "support/common.h"

/* Also reads pipes. A zero, which the size does not count, follows the contents.
 * A file longer than `limit` fails with EFBIG. */
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents);
bool file_write(const char *path, Bytes contents);
bool file_exists(const char *path);

/* All before the last slash, or "." without one. */
char *path_folder(Arena *arena, const char *path);
/* All after the last slash. */
const char *path_name(const char *path);
/* The name's end from its last dot on, or "" without one. */
const char *path_extension(const char *path);

/* Creates a folder and those above it, unless they exist. */
bool folder_create(const char *path);
/* A new, private folder under TMPDIR, or NULL. */
char *folder_create_temporary(Arena *arena);
/* Removes a folder with all that is in it. Follows no links. */
void folder_remove(const char *path);

#endif
