/* words.c: messages, word lists and output files. */
#include "support/file.h"
#include "support/text.h"
#include "tools/nvcc/nvcc.h"

#include <errno.h>
#include <stdio.h>

bool fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("jitcu-nvcc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

Words split_words(Arena *arena, const char *text, const char *separators, bool quoting)
{
    Words words = {0};
    while (*(text += strspn(text, separators))) {
        Text word = {0};
        for (char quote = 0; *text && (quote || !strchr(separators, *text)); text++) {
            bool is_quote = quoting && (quote ? *text == quote : *text == '"' || *text == '\'');
            if (*text == '\\' && text[1] &&
                (strchr(separators, text[1]) || (quoting && text[1] == '"')))
                text_add_char(&word, *++text);
            else if (is_quote)
                quote ^= *text;
            else
                text_add_char(&word, *text);
        }
        if (word.length)
            VEC_PUSH(arena, words, arena_strdup(arena, word.chars));
        text_free(&word);
    }
    return words;
}

const char *with_extension(Arena *arena, const char *path, const char *extension)
{
    return arena_printf(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

bool write_output(const char *path, Bytes contents)
{
    bool written = path ? file_write(path, contents)
                        : fwrite(contents.data, 1, contents.size, stdout) == contents.size;
    return written || fail("cannot write '%s': %s", path ? path : "the output", strerror(errno));
}
