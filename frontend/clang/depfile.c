/* depfile.c: reads the Makefile rule in which clang lists the files that it opened.
 * clang does not say where it looked in vain, so those places are worked out from the search path.
 */
#include "frontend/clang/job.h"
#include "support/file.h"
#include "support/map.h"

typedef struct Recorder {
    Job *job;
    StringMap seen;
} Recorder;

static bool is_new(Recorder *recorder, const char *path)
{
    if (string_map_get(&recorder->seen, path, strlen(path)))
        return false;
    string_map_put(&recorder->job->arena, &recorder->seen, path, strlen(path), recorder);
    return true;
}

static void record(Recorder *recorder, const char *path, bool absent)
{
    FrontendOutput *output = recorder->job->output;
    if (is_new(recorder, path))
        VEC_PUSH(&output->arena, output->dependencies,
                 {arena_strdup(&output->arena, path), absent});
}

/* The user's folders in the order in which they are searched; NULL past the last. */
static const char *search_folder(Job *job, size_t index)
{
    Strings folders = job->input->include_folders;
    if (index == 0)
        return path_folder(&job->arena, job->input->path);
    return index <= folders.count ? folders.items[index - 1] : NULL;
}

/* Records where a new file would be found before the one at `path`. */
static void record_rivals(Recorder *recorder, const char *path)
{
    Job *job = recorder->job;
    const char *name = path_name(path), *folder;
    size_t found_in = 0;
    for (; (folder = search_folder(job, found_in)); found_in++) {
        if (starts_with(path, folder) && path[strlen(folder)] == '/') {
            name = path + strlen(folder) + 1;
            break;
        }
    }
    /* The system's private headers are the bulk, and no program has rivals for them. */
    if (!folder && strstr(path, "/bits/"))
        return;
    for (size_t i = 0; i < found_in; i++) {
        const char *rival = arena_printf(&job->arena, "%s/%s", search_folder(job, i), name);
        if (!file_exists(rival))
            record(recorder, rival, true);
    }
}

/* Returns the next name, without Make's escapes, or NULL at the end. */
static char *next_name(char **cursor)
{
    char *in = *cursor;
    while (*in == ' ' || *in == '\n' || starts_with(in, "\\\n"))
        in++;
    char *name = in, *out = in;
    while (*in && *in != ' ' && *in != '\n') {
        in += starts_with(in, "\\ ") || starts_with(in, "\\#") || starts_with(in, "$$");
        *out++ = *in++;
    }
    *cursor = in + (*in != '\0');
    *out = '\0';
    return *name ? name : NULL;
}

void read_depfile(Job *job, const Pass *pass)
{
    Recorder recorder = {.job = job};
    VEC_EACH (known, job->output->dependencies)
        is_new(&recorder, known->path);
    if (!job->input->text.data)
        record(&recorder, job->input->path, false);

    Bytes rule;
    if (!file_read(&job->arena, pass->depfile, SIZE_MAX - 1, &rule)) {
        job->output->uncacheable = true;
        return;
    }
    char *cursor = (char *)rule.data;
    next_name(&cursor); /* the target */
    for (const char *path; (path = next_name(&cursor));) {
        /* What does not exist is a header that was given as text. */
        if (starts_with(path, job->scratch) || !file_exists(path))
            continue;
        record(&recorder, path, false);
        record_rivals(&recorder, path);
    }
}
