/* source.c: keeps the text of each file, and maps a location back to its line and column. */
#include "frontend/native/decode.h"
#include "frontend/native/unit.h"

/* Joins continued lines in place, so that the lexer never meets one. */
static void join_lines(Unit *unit, Source *source, char *text)
{
    char *out = text, *end = text + source->length;
    const char *in = text, *slash;
    for (const char *search = text; (slash = memchr(search, '\\', end - search));) {
        search = slash + 1 + strspn(slash + 1, " \t");
        if (*search != '\n')
            continue;
        memmove(out, in, slash - in);
        out += slash - in;
        in = ++search;
        VEC_PUSH(&unit->arena, source->joints, out - text);
    }
    if (out != in)
        memmove(out, in, end - in + 1);
    source->length = out - text + (end - in);
}

Source *source_add(Unit *unit, const char *path, Bytes bytes, Origin origin)
{
    Source *last = unit->sources.count ? VEC_LAST(unit->sources) : NULL;
    Location start = last ? last->start + last->length + 1 : 1;
    if (start + bytes.size > LIMIT_SOURCE_BYTES)
        unit_past_limit(unit, 0, "bytes of source", LIMIT_SOURCE_BYTES);
    Decoded decoded = decode_source(&unit->arena, bytes);
    if (decoded.binary) {
        diag_error(unit->diag, (Place){.file = path}, "this is not a text file");
        unit_stop(unit);
    }
    Source *source = ARENA_NEW(&unit->arena, Source);
    *source = (Source){.path = path,
                       .text = decoded.text,
                       .start = start,
                       .length = decoded.length,
                       .origin = origin};
    join_lines(unit, source, (char *)decoded.text);
    VEC_PUSH(&unit->arena, unit->sources, source);
    return source;
}

Source *source_at(const Unit *unit, Location where)
{
    size_t low = 0, high = unit->sources.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(unit->sources.items[middle]->start <= where ? &low : &high) = middle;
    }
    return unit->sources.items[low];
}

static void find_line_starts(Unit *unit, Source *source)
{
    size_t joint = 0;
    for (const char *line = source->text; line;) {
        VEC_PUSH(&unit->arena, source->line_starts, line - source->text);
        const char *newline = strchr(line, '\n');
        uint32_t end = newline ? newline - source->text : source->length;
        while (joint < source->joints.count && source->joints.items[joint] <= end)
            VEC_PUSH(&unit->arena, source->line_starts, source->joints.items[joint++]);
        line = newline ? newline + 1 : NULL;
    }
}

Place source_place(Unit *unit, Location where)
{
    if (!where)
        return (Place){.file = unit->input->path};
    Source *source = source_at(unit, where);
    if (!source->line_starts.count)
        find_line_starts(unit, source);

    uint32_t offset = MIN(where - source->start, source->length);
    size_t low = 0, high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(source->line_starts.items[middle] <= offset ? &low : &high) = middle;
    }
    uint32_t line_start = source->line_starts.items[low];
    Place place = {source->path, low + 1, offset - line_start + 1, source->text + line_start};
    for (size_t i = source->marks.count; i-- > 0;) {
        const LineMark *mark = &source->marks.items[i];
        if (mark->offset <= offset) {
            place.file = mark->path;
            place.line += mark->shift;
            break;
        }
    }
    return place;
}
