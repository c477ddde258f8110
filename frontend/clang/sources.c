/* sources.c: shows clang the sources in a form that it can read, and leaves the originals alone.
 * The main file is repaired at once. Only clang knows which headers it opens, so those are repaired
 * after it has stumbled on them. Headers that exist only in memory get scratch files too. */
#include "frontend/clang/job.h"
#include "frontend/clang/spelling.h"
#include "frontend/native/decode.h"
#include "support/file.h"

#include <errno.h>

enum { MAX_SOURCE_BYTES = 256 << 20 };

const char *write_scratch(Job *job, const char *name, Bytes contents)
{
    const char *path = arena_printf(&job->arena, "%s/%s", job->scratch, name);
    if (file_write(path, contents))
        return path;
    diag_error(job->diag, NOWHERE, "cannot write '%s': %s", path, strerror(errno));
    return NULL;
}

static const char *write_scratch_text(Job *job, const char *name, Text *text)
{
    const char *path = write_scratch(job, name, (Bytes){text->chars, text->length});
    text_free(text);
    return path;
}

/* As both C and YAML quote a string. */
static void add_quoted(Text *text, const char *string)
{
    text_add_char(text, '"');
    for (; *string; string++) {
        if (strchr("\"\\\n", *string))
            text_add_char(text, '\\');
        text_add_char(text, *string == '\n' ? 'n' : *string);
    }
    text_add_char(text, '"');
}

static Decoded repair(Job *job, Bytes bytes)
{
    Decoded decoded = decode_source(&job->arena, bytes);
    if (decoded.binary || job->input->language != LANGUAGE_CUDA)
        return decoded;
    char *text = arena_strdup(&job->arena, decoded.text);
    decoded.changed |= join_launch_brackets(text);
    decoded.changed |= escape_register_names(&job->arena, &text);
    return (Decoded){.text = text, .length = strlen(text), .changed = decoded.changed};
}

static bool write_overlay(Job *job)
{
    Text yaml = {0};
    text_add(&yaml, "{version: 0, use-external-names: false, roots: [\n");
    VEC_EACH (stand_in, job->stand_ins) {
        text_add(&yaml, "{type: file, name: ");
        add_quoted(&yaml, stand_in->path);
        text_add(&yaml, ", external-contents: ");
        add_quoted(&yaml, stand_in->file);
        text_add(&yaml, "},\n");
    }
    text_add(&yaml, "]}\n");
    job->overlay = write_scratch_text(job, "overlay.yaml", &yaml);
    return job->overlay;
}

static const char *write_header(Job *job, Decoded header)
{
    const char *name = arena_printf(&job->arena, "header-%zu", job->stand_ins.count);
    return write_scratch(job, name, (Bytes){header.text, header.length});
}

static void add_stand_in(Job *job, const char *folder, const char *name, const char *file)
{
    const char *path = arena_printf(&job->arena, "%s%s%s", folder, *folder ? "/" : "", name);
    VEC_PUSH(&job->arena, job->stand_ins, {path, file});
}

/* Each also stands beside the main file, where a quoted #include looks first. */
static bool prepare_virtual_headers(Job *job)
{
    const FrontendInput *input = job->input;
    for (size_t i = 0; i < input->header_count; i++) {
        const VirtualHeader *header = &input->headers[i];
        const char *file =
            write_header(job, repair(job, (Bytes){header->text, strlen(header->text)}));
        if (!file)
            return false;
        add_stand_in(job, VIRTUAL_HEADER_FOLDER, header->name, file);
        add_stand_in(job, path_folder(&job->arena, input->path), header->name, file);
    }
    return !input->header_count || write_overlay(job);
}

/* The copy names the original, for messages and for __FILE__. */
static const char *write_main_copy(Job *job)
{
    Text copy = {0};
    text_add(&copy, "#line 1 ");
    add_quoted(&copy, job->input->path);
    text_add_char(&copy, '\n');
    text_add_bytes(&copy, job->source_text.data, job->source_text.size);
    return write_scratch_text(job, "main-source", &copy);
}

bool prepare_sources(Job *job)
{
    const FrontendInput *input = job->input;
    Place whole_file = {.file = input->path};
    Bytes bytes = input->text;
    if (!bytes.data && !file_read(&job->arena, input->path, MAX_SOURCE_BYTES, &bytes)) {
        diag_error(job->diag, whole_file, "cannot read the file: %s", strerror(errno));
        return false;
    }
    Decoded source = repair(job, bytes);
    if (source.binary) {
        diag_error(job->diag, whole_file, "this is not a text file");
        return false;
    }
    job->source_text = (Bytes){source.text, source.length};
    /* clang would take a name that starts like this for an option. */
    bool needs_copy = source.changed || input->text.data || strchr("-@", input->path[0]);
    job->source = needs_copy ? write_main_copy(job) : input->path;
    return job->source && prepare_virtual_headers(job);
}

static const StandIn *find_stand_in(const Job *job, const char *path)
{
    VEC_EACH (stand_in, job->stand_ins)
        if (text_equal(stand_in->path, path))
            return stand_in;
    return NULL;
}

/* A header in UTF-16 is named by the message, since clang cannot point into it. */
static const char *file_at_fault(Job *job, const Diagnostic *error)
{
    static const char lead[] = "byte order mark detected in '";
    const char *name = strstr(error->message, lead);
    const char *end = name ? strstr(name, "', but ") : NULL;
    if (!end)
        return error->place.file;
    name += strlen(lead);
    return arena_strndup(&job->arena, name, end - name);
}

bool repair_headers(Job *job, const Diagnostics *errors)
{
    size_t before = job->stand_ins.count;
    VEC_EACH (error, errors->list) {
        const char *path = file_at_fault(job, error);
        Bytes bytes;
        if (!path || text_equal(path, job->input->path) || find_stand_in(job, path) ||
            !file_read(&job->arena, path, MAX_SOURCE_BYTES, &bytes))
            continue;
        Decoded header = repair(job, bytes);
        const char *file = header.changed && !header.binary ? write_header(job, header) : NULL;
        if (file)
            add_stand_in(job, "", path, file);
    }
    return job->stand_ins.count > before && write_overlay(job);
}

const char *source_line(Job *job, Place place)
{
    Bytes text = job->source_text;
    if (!text_equal(place.file, job->input->path)) {
        const StandIn *stand_in = find_stand_in(job, place.file);
        if (!file_read(&job->arena, stand_in ? stand_in->file : place.file, MAX_SOURCE_BYTES,
                       &text))
            return NULL;
    }
    const char *line = text.data;
    for (unsigned number = 1; line && number < place.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line;
}
