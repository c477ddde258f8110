/* brackets.c: joins split launch brackets, which nvcc accepts and clang does not.
 * It knows just enough of C++'s tokens to leave comments, literals and `operator<< <T>` alone. */
#include "frontend/clang/brackets.h"

#include "support/common.h"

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
            after_operator = starts_with(at, "operator") && end == at + strlen("operator");
    }
    return changed;
}
