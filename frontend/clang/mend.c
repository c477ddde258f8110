/* mend.c: where clang refuses what nvcc accepts, rewrites the source to say what nvcc takes it for.
 * Each mend starts from the place that clang's error points at, and does nothing unless the text
 * there is what it expects. No edit adds or removes a line. */
#include "frontend/clang/job.h"

#include <ctype.h>

typedef struct Edit {
    Source *source;
    size_t offset, removed;
    const char *inserted;
} Edit;

typedef struct Mender {
    Job *job;
    VEC(Edit) edits;
} Mender;

/* A place, found in its file's text. */
typedef struct Spot {
    Source *source;
    const char *line, *at;
} Spot;

/* An error, and the note that points at another declaration, if it has one. */
typedef struct Complaint {
    const char *message;
    Spot spot, other;
    bool other_is_ours; /* it lies in our CUDA headers, so `other` is empty */
} Complaint;

static void edit(Mender *m, Spot spot, const char *at, size_t removed, const char *inserted)
{
    VEC_PUSH(&m->job->arena, m->edits, {spot.source, at - spot.source->text, removed, inserted});
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static int word_length(const char *at)
{
    int length = 0;
    while (is_word_character(at[length]))
        length++;
    return length;
}

/* ---- Qualifiers: nvcc merges those of all declarations, where clang sees overloads ---- */

/* Goes back from a function's name over the likes of `Matrix<T, N>::~`. */
static const char *start_of_qualified_name(Spot spot)
{
    const char *start = spot.at;
    for (int depth = 0; start > spot.line; start--) {
        char c = start[-1];
        bool ends_arguments = c == '>' && (depth > 0 || *start == ':');
        if (!depth && !ends_arguments && !is_word_character(c) && c != ':' && c != '~')
            break;
        depth += ends_arguments - (c == '<');
    }
    return start;
}

static bool line_has(Spot spot, const char *word)
{
    return memmem(spot.line, strcspn(spot.line, "\n"), word, strlen(word));
}

static void qualify_both(Mender *m, const Complaint *complaint, const char *attributes)
{
    if (!complaint->other.source || line_has(complaint->spot, attributes))
        return;
    edit(m, complaint->spot, start_of_qualified_name(complaint->spot), 0, attributes);
    edit(m, complaint->other, start_of_qualified_name(complaint->other), 0, attributes);
}

static void qualify_for_both_sides(Mender *m, const Complaint *complaint)
{
    if (strstr(complaint->message, "__host__ __device__ function"))
        qualify_both(m, complaint, " __attribute__((host, device)) ");
}

/* clang gives the same error when the types differ. */
static void qualify_for_device(Mender *m, const Complaint *complaint)
{
    if (complaint->other.source &&
        line_has(complaint->spot, "__device__") != line_has(complaint->other, "__device__"))
        qualify_both(m, complaint, " __attribute__((device)) ");
}

/* Programs define their own min(), or an atomicAdd() that their GPU lacked. A condition that always
 * holds makes theirs an overload, and the preferred one. */
static void prefer_to_ours(Mender *m, const Complaint *complaint)
{
    static const char preferred[] = " __attribute__((enable_if(true, \"\"))) ";
    Spot spot = complaint->spot;
    const char *after_name = spot.at + word_length(spot.at);
    if (complaint->other_is_ours && after_name[strspn(after_name, " \t")] == '(' &&
        !line_has(spot, preferred))
        edit(m, spot, spot.at, 0, preferred);
}

/* ---- Statements ---- */

/* nvcc runs no constructor for a __shared__ object. The declared name becomes a pointer, which only
 * keeps the type, and then a reference to bare storage. */
static void leave_unconstructed(Mender *m, const Complaint *complaint)
{
    Arena *arena = &m->job->arena;
    Spot spot = complaint->spot;
    int length = word_length(spot.at);
    const char *end = spot.at + strcspn(spot.at, "=(;");
    if (!length || *end != ';')
        return;
    const char *name = arena_strndup(arena, spot.at, length);
    edit(m, spot, spot.at, length, arena_printf(arena, "(*%s_type_)", name));
    edit(m, spot, end + 1, 0,
         arena_printf(arena,
                      " __shared__ __attribute__((aligned(__alignof__(*%1$s_type_)),"
                      " aligned(__alignof__(%1$s_type_)))) char %1$s_[sizeof *%1$s_type_];"
                      " auto &%1$s = *(decltype(%1$s_type_))%1$s_;",
                      name));
}

/* nvcc ignores a #pragma unroll that no loop follows. */
static void drop_stray_pragma(Mender *m, const Complaint *complaint)
{
    Spot spot = complaint->spot;
    const char *hash = memrchr(spot.source->text, '#', spot.at - spot.source->text);
    Spot directive = {spot.source, hash, hash};
    if (hash && line_has(directive, "pragma") && line_has(directive, "unroll"))
        edit(m, spot, hash, 1, "//");
}

/* As in `if (pointer > 0)`. */
static void make_zero_a_pointer(Mender *m, const Complaint *complaint)
{
    const char *zero = complaint->spot.at + strspn(complaint->spot.at, "<>= \t");
    if ((*zero == '0' && word_length(zero) == 1) || starts_with(zero, "NULL"))
        edit(m, complaint->spot, zero, 0, "(void *)");
}

/* As in `int counts[n] = {0};`. clang points at the length. */
static void clear_variable_array(Mender *m, const Complaint *complaint)
{
    Spot spot = complaint->spot;
    const char *end = spot.at, *equals = spot.at + strcspn(spot.at, "=;\n");
    const char *semicolon = equals + strspn(equals, "= \t{}0.f");
    while (end > spot.line && !(*end == '[' && is_word_character(end[-1])))
        end--;
    const char *name = end;
    while (name > spot.line && is_word_character(name[-1]))
        name--;
    if (name == end || *equals != '=' || *semicolon != ';' ||
        memchr(equals, 'f', strcspn(equals, "0;")))
        return;
    edit(m, spot, equals, semicolon - equals,
         arena_printf(&m->job->arena, "; __builtin_memset(%1$s, 0, sizeof %1$s)",
                      arena_strndup(&m->job->arena, name, end - name)));
}

static void give_main_its_type(Mender *m, const Complaint *complaint)
{
    if (starts_with(complaint->spot.at, "main") && word_length(complaint->spot.at) == 4)
        edit(m, complaint->spot, complaint->spot.at, 0, "int ");
}

static const struct {
    const char *symptom;
    void (*mend)(Mender *m, const Complaint *complaint);
} mends[] = {
    {"' cannot overload __", qualify_for_both_sides},
    {"' cannot overload __", prefer_to_ours},
    {"redefinition of '", prefer_to_ours},
    {"does not match any declaration in", qualify_for_device},
    {"initialization is not supported for __shared__", leave_unconstructed},
    {"loop to follow '#pragma unroll'", drop_stray_pragma},
    {"ordered comparison between pointer and zero", make_zero_a_pointer},
    {"variable-sized object may not be initialized", clear_variable_array},
    {"a type specifier is required for all declarations", give_main_its_type},
};

/* ---- From errors to edits ---- */

static bool is_ours(const Job *job, Place place)
{
    const char *folder = job->input->cuda_headers;
    return folder && place.file && starts_with(place.file, folder);
}

/* A file with unsaved repairs is not what clang saw. */
static Spot locate(Job *job, Place place)
{
    const char *line = is_ours(job, place) ? NULL : source_line(job, place);
    if (!line || !place.column || place.column > strcspn(line, "\n"))
        return (Spot){0};
    Source *source = find_source(job, place.file);
    return source->unsaved ? (Spot){0} : (Spot){source, line, line + place.column - 1};
}

static Place other_declaration(const Diagnostic *note, const Diagnostic *end)
{
    for (; note < end && note->severity == SEVERITY_NOTE; note++)
        if (starts_with(note->message, "previous de") ||
            text_equal(note->message, "member declaration nearly matches"))
            return note->place;
    return NOWHERE;
}

/* clang cannot point into a header in UTF-16, so it names it. Reading it repairs it. */
static void read_named_header(Job *job, const char *message)
{
    static const char lead[] = "byte order mark detected in '";
    const char *name = strstr(message, lead), *end = name ? strstr(name, "', but ") : NULL;
    if (end)
        find_source(job,
                    arena_strndup(&job->arena, name + strlen(lead), end - name - strlen(lead)));
}

static int later_first(const void *left, const void *right)
{
    const Edit *a = left, *b = right;
    return (a->offset < b->offset) - (a->offset > b->offset);
}

static void apply(Arena *arena, const Edit *edit)
{
    const char *text = edit->source->text;
    edit->source->text = arena_printf(arena, "%.*s%s%s", (int)edit->offset, text, edit->inserted,
                                      text + edit->offset + edit->removed);
    edit->source->unsaved = true;
}

void mend_sources(Job *job, const Diagnostics *errors)
{
    Mender mender = {.job = job};
    const Diagnostic *end = errors->list.items + errors->list.count;
    VEC_EACH (error, errors->list) {
        read_named_header(job, error->message);
        for (size_t i = 0; error->severity == SEVERITY_ERROR && i < COUNT_OF(mends); i++) {
            if (!strstr(error->message, mends[i].symptom))
                continue;
            Place other = other_declaration(error + 1, end);
            Complaint complaint = {error->message, locate(job, error->place), locate(job, other),
                                   is_ours(job, other)};
            if (complaint.spot.source)
                mends[i].mend(&mender, &complaint);
        }
    }
    if (mender.edits.count)
        qsort(mender.edits.items, mender.edits.count, sizeof(Edit), later_first);
    VEC_EACH (item, mender.edits)
        apply(&job->arena, item);
}
