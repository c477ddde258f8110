/* decode.c: source encodings and line ends. Line numbers are the same before and after. */
#include "frontend/native/decode.h"

enum { CTRL_Z = 0x1a };

typedef enum Encoding { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

/* Without a mark, UTF-16 shows in the zero half of the first two characters. */
static Encoding detect_encoding(const unsigned char *in, size_t size, size_t *mark)
{
    *mark = 0;
    if (size >= 3 && memcmp(in, "\xef\xbb\xbf", 3) == 0) {
        *mark = 3;
        return ENCODING_BYTES;
    }
    if (size >= 2 && (memcmp(in, "\xff\xfe", 2) == 0 || memcmp(in, "\xfe\xff", 2) == 0)) {
        *mark = 2;
        return in[0] == 0xff ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
    }
    if (size >= 4 && size % 2 == 0 && in[0] && !in[1] && in[2] && !in[3])
        return ENCODING_UTF16_LITTLE;
    if (size >= 4 && size % 2 == 0 && !in[0] && in[1] && !in[2] && in[3])
        return ENCODING_UTF16_BIG;
    return ENCODING_BYTES;
}

size_t utf8_encode(char *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(leads[length] | code);
    return length;
}

static uint32_t utf16_unit(const unsigned char *in, Encoding encoding)
{
    return encoding == ENCODING_UTF16_BIG ? in[0] << 8 | in[1] : in[1] << 8 | in[0];
}

static size_t utf16_to_utf8(char *out, const unsigned char *in, size_t size, Encoding encoding)
{
    size_t length = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = utf16_unit(in + i, encoding);
        uint32_t next = i + 3 < size ? utf16_unit(in + i + 2, encoding) : 0;
        if (code >> 10 == 0x36 && next >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (next & 0x3ff);
            i += 2;
        }
        length += utf8_encode(out + length, code);
    }
    return length;
}

static size_t unify_line_ends(char *text, size_t length)
{
    if (!memchr(text, '\r', length))
        return length;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (i + 1 == length || text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    return kept;
}

Decoded decode_source(Arena *arena, Bytes bytes)
{
    size_t mark;
    Encoding encoding = detect_encoding(bytes.data, bytes.size, &mark);
    size_t length = bytes.size - mark;
    char *text = arena_alloc(arena, (encoding == ENCODING_BYTES ? length : 2 * length) + 1);
    if (encoding != ENCODING_BYTES)
        length = utf16_to_utf8(text, (const unsigned char *)bytes.data + mark, length, encoding);
    else if (length)
        memcpy(text, (const char *)bytes.data + mark, length);

    length = unify_line_ends(text, length);
    while (length && (text[length - 1] == CTRL_Z || text[length - 1] == '\0'))
        length--;
    text[length] = '\0';
    return (Decoded){
        .text = text,
        .length = length,
        .changed = length != bytes.size || (length && memcmp(text, bytes.data, length) != 0),
        .binary = strlen(text) != length,
    };
}
