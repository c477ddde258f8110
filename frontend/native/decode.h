/* decode.h: turns a source file, as some editor saved it, into plain UTF-8 with plain newlines. */
#ifndef FRONTEND_NATIVE_DECODE_H
#define FRONTEND_NATIVE_DECODE_H

#include "support/arena.h"
#include "support/common.h"

typedef struct Decoded {
    const char *text; /* in the arena, and terminated by a zero that `length` does not count */
    size_t length;
    bool changed; /* the text differs from the file's bytes */
    bool binary;  /* the file is not text in any encoding that we know */
} Decoded;

/* Reads UTF-8 and UTF-16, with or without a byte order mark; ends lines at CR, LF or both; and
 * drops a final Ctrl-Z. Bytes of a legacy code page, such as Latin-1, are left as they are. */
Decoded decode_source(Arena *arena, Bytes bytes);

/* Writes one character, of at most 4 bytes, and returns its length. */
size_t utf8_encode(char *out, uint32_t code);

#endif
