/* spelling.c: rewrites source text for clang.
 * It knows just enough of C++'s tokens to leave comments, literals and `operator<< <T>` alone. */
#include "frontend/clang/spelling.h"

#include "support/common.h"
#include "support/text.h"

#include <ctype.h>

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* The end of `needle`'s next occurrence, or of the text. */
static char *past(char *at, const char *needle)
{
    char *found = strstr(at, needle);
    return found ? found + strlen(needle) : at + strlen(at);
}

/* An unclosed quote ends with its line, as in text under `#if 0`. */
static char *past_quoted(char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static char *past_raw_string(char *quote)
{
    enum { MAX_DELIMITER = 16 };
    size_t length = strcspn(quote + 1, "(\n");
    if (length > MAX_DELIMITER)
        return quote + 1;
    char ending[MAX_DELIMITER + 3] = ")";
    memcpy(ending + 1, quote + 1, length);
    ending[length + 1] = '"';
    return past(quote + 1, ending);
}

static char *past_token(char *at)
{
    if (starts_with(at, "//"))
        return past(at, "\n");
    if (starts_with(at, "/*"))
        return past(at + 2, "*/");
    if (*at == '"' || *at == '\'')
        return past_quoted(at);
    if (!is_word_character(*at))
        return at + 1;
    bool number = isdigit((unsigned char)*at);
    while (is_word_character(*at) || (number && *at == '\''))
        at++;
    return at[-1] == 'R' && *at == '"' ? past_raw_string(at) : at;
}

static bool token_is(const char *start, const char *end, const char *word)
{
    return (size_t)(end - start) == strlen(word) && starts_with(start, word);
}

/* Counts the brackets in a row at `at`, with blanks between them or not, and finds their end. */
static size_t count_brackets(char *at, char **end)
{
    size_t count = 0;
    for (char bracket = *at; *at == bracket; at += strspn(at, " \t")) {
        *end = ++at;
        count++;
    }
    return count;
}

/* Moves the last three brackets before `end` together. */
static bool join_last_three(char *end)
{
    char bracket = end[-1], *start = end;
    for (int found = 0; found < 3; found += *start == bracket)
        start--;
    memset(start, ' ', end - start);
    memset(end - 3, bracket, 3);
    return end - start > 3;
}

bool join_launch_brackets(char *text)
{
    bool changed = false, in_launch = false, after_operator = false;
    for (char *at = text, *end; *at; at = end) {
        end = past_token(at);
        if (*at == '<' || *at == '>') {
            size_t count = count_brackets(at, &end);
            bool opens = *at == '<' && count == 3 && !after_operator;
            bool closes = *at == '>' && count >= 3 && in_launch;
            if (opens || closes) {
                changed |= join_last_three(end);
                in_launch = opens;
            }
        }
        if (!isspace((unsigned char)*at))
            after_operator = token_is(at, end, "operator");
    }
    return changed;
}

/* The colon that ends the text of the asm statement at `at`. Without one, % is not special. */
static char *end_of_asm_template(char *at)
{
    for (int depth = 0; *at && *at != ';'; at = past_token(at)) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 1 && *at == ':')
            return at;
        if (depth == 0 && *at == ')')
            break;
    }
    return NULL;
}

/* %n1 is an operand, negated. */
static bool starts_register_name(const char *percent)
{
    return isalpha((unsigned char)percent[1]) &&
           !(percent[1] == 'n' && isdigit((unsigned char)percent[2]));
}

static void add_escaped_string(Text *out, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (starts_with(at, "%%"))
            text_add_char(out, *at++);
        else if (*at == '%' && starts_register_name(at))
            text_add_char(out, '%');
        text_add_char(out, *at);
    }
}

bool escape_register_names(Arena *arena, char **text)
{
    Text out = {0};
    const char *template_end = NULL;
    for (char *at = *text, *end; *at; at = end) {
        end = past_token(at);
        if (token_is(at, end, "asm") || token_is(at, end, "__asm__") || token_is(at, end, "__asm"))
            template_end = end_of_asm_template(end);
        if (*at == '"' && template_end && at < template_end)
            add_escaped_string(&out, at, end);
        else
            text_add_bytes(&out, at, end - at);
    }
    bool changed = out.length > strlen(*text);
    if (changed)
        *text = arena_strdup(arena, out.chars);
    text_free(&out);
    return changed;
}
