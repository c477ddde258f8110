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

/* NULL if the bytes are not text. */
static Source *add_source(Job *job, const char *path, Bytes bytes)
{
    Decoded decoded = decode_source(&job->arena, bytes);
    if (decoded.binary)
        return NULL;
    char *text = arena_strdup(&job->arena, decoded.text);
    if (job->input->language == LANGUAGE_CUDA) {
        decoded.changed |= join_launch_brackets(text);
        decoded.changed |= escape_register_names(&job->arena, &text);
    }
    Source *source = ARENA_NEW(&job->arena, Source);
    *source =
        (Source){.path = arena_strdup(&job->arena, path), .text = text, .unsaved = decoded.changed};
    VEC_PUSH(&job->arena, job->sources, source);
    return source;
}

Source *find_source(Job *job, const char *path)
{
    VEC_EACH (known, job->sources)
        if (text_equal((*known)->path, path) ||
            ((*known)->alias && text_equal((*known)->alias, path)))
            return *known;
    Bytes bytes;
    return file_read(&job->arena, path, MAX_SOURCE_BYTES, &bytes) ? add_source(job, path, bytes)
                                                                  : NULL;
}

const char *source_line(Job *job, Place place)
{
    const Source *source = place.file ? find_source(job, place.file) : NULL;
    const char *line = source ? source->text : NULL;
    for (unsigned number = 1; line && number < place.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line;
}

static void add_redirection(Text *yaml, const char *path, const char *copy)
{
    if (!path || !copy)
        return;
    text_add(yaml, "{type: file, name: ");
    add_quoted(yaml, path);
    text_add(yaml, ", external-contents: ");
    add_quoted(yaml, copy);
    text_add(yaml, "},\n");
}

static bool write_overlay(Job *job)
{
    Text yaml = {0};
    text_add(&yaml, "{version: 0, use-external-names: false, roots: [\n");
    for (size_t i = 1; i < job->sources.count; i++) {
        const Source *header = job->sources.items[i];
        add_redirection(&yaml, header->path, header->copy);
        add_redirection(&yaml, header->alias, header->copy);
    }
    text_add(&yaml, "]}\n");
    job->overlay = write_scratch_text(job, "overlay.yaml", &yaml);
    return job->overlay;
}

/* clang is given the main file's copy by its own name, so that copy names the original. */
static bool write_copy(Job *job, size_t index)
{
    Source *source = job->sources.items[index];
    Text copy = {0};
    if (index == 0) {
        text_add(&copy, "#line 1 ");
        add_quoted(&copy, source->path);
        text_add_char(&copy, '\n');
    }
    text_add(&copy, source->text);
    source->copy = write_scratch_text(job, arena_printf(&job->arena, "source-%zu", index), &copy);
    source->unsaved = false;
    return source->copy;
}

bool save_sources(Job *job)
{
    size_t saved = 0;
    for (size_t i = 0; i < job->sources.count; i++)
        saved += job->sources.items[i]->unsaved && write_copy(job, i);
    return saved && write_overlay(job);
}

/* Each also stands beside the main file, where a quoted #include looks first. */
static void add_virtual_header(Job *job, const VirtualHeader *given)
{
    const char *path = arena_printf(&job->arena, VIRTUAL_HEADER_FOLDER "/%s", given->name);
    Source *header = add_source(job, path, (Bytes){given->text, strlen(given->text)});
    if (!header)
        return;
    header->alias =
        arena_printf(&job->arena, "%s/%s", path_folder(&job->arena, job->input->path), given->name);
    header->unsaved = true;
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
    Source *main_file = add_source(job, input->path, bytes);
    if (!main_file) {
        diag_error(job->diag, whole_file, "this is not a text file");
        return false;
    }
    /* clang would take a name that starts like this for an option. */
    main_file->unsaved |= input->text.data || strchr("-@", input->path[0]);
    for (size_t i = 0; i < input->header_count; i++)
        add_virtual_header(job, &input->headers[i]);
    size_t errors = job->diag->errors;
    save_sources(job);
    return job->diag->errors == errors;
}
