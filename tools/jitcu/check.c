/* check.c: `jitcu check` runs a program under the checker, and reports once it has ended. */
#include "jitcu_check.h"
#include "tools/jitcu/report.h"

static void print_place(jitcu_place place)
{
    if (place.file)
        fprintf(stderr, "%s:%u: ", place.file, place.line);
    else
        fputs("jitcu: ", stderr);
}

static void print_quote(Sources *sources, jitcu_place place)
{
    const char *text = sources_quote(sources, place.file, place.line);
    if (*text)
        fprintf(stderr, "%6u | %s\n", place.line, text);
}

static void print_thread(const jitcu_step *step)
{
    fprintf(stderr, "block (%u,%u,%u), thread (%u,%u,%u)", step->block[0], step->block[1],
            step->block[2], step->thread[0], step->thread[1], step->thread[2]);
}

static void print_note(Sources *sources, jitcu_place place, const char *note)
{
    if (!place.file)
        return;
    print_place(place);
    fprintf(stderr, "note: %s\n", note);
    print_quote(sources, place);
}

static void print_finding(Sources *sources, const jitcu_finding *finding)
{
    print_place(finding->step.place);
    fprintf(stderr, "error: %s: %s\n", finding->kind, finding->message);
    print_quote(sources, finding->step.place);
    const char *count = with_commas(&sources->arena, finding->count);
    if (!finding->kernel) {
        if (finding->count > 1)
            fprintf(stderr, "  %s allocations in all\n", count);
        return;
    }
    fprintf(stderr, "  in kernel %s, ", finding->kernel);
    print_thread(&finding->step);
    fprintf(stderr, finding->count > 1 ? "; %s times in all\n" : "\n", count);
    if (finding->other.action) {
        print_place(finding->other.place);
        fprintf(stderr, "note: the %s by ", finding->other.action);
        print_thread(&finding->other);
        fputc('\n', stderr);
        print_quote(sources, finding->other.place);
    }
    print_note(sources, finding->allocated, "the memory was allocated here");
    print_note(sources, finding->freed, "and freed here");
}

static json_t *place_json(jitcu_place place)
{
    return json_pack("{sosi}", "file", json_text(place.file), "line", place.line);
}

static json_t *step_json(const jitcu_step *step, bool has_thread)
{
    json_t *json = place_json(step->place);
    json_object_set_new(json, "action", json_text(step->action));
    if (has_thread) {
        json_object_set_new(json, "block", json_triple(step->block));
        json_object_set_new(json, "thread", json_triple(step->thread));
    }
    return json;
}

static json_t *finding_json(const jitcu_finding *finding)
{
    json_t *json = json_pack("{ss}", "kind", finding->kind);
    json_object_update_new(json, step_json(&finding->step, finding->kernel));
    json_object_update_new(json, json_pack("{sosososI}", "kernel", json_text(finding->kernel),
                                           "message", json_text(finding->message), "memory",
                                           json_text(finding->memory), "count",
                                           (json_int_t)finding->count));
    if (finding->other.action)
        json_object_set_new(json, "other", step_json(&finding->other, true));
    if (finding->allocated.file)
        json_object_set_new(json, "allocated", place_json(finding->allocated));
    if (finding->freed.file)
        json_object_set_new(json, "freed", place_json(finding->freed));
    return json;
}

static int check_finish(const Invocation *invocation, jitcu_context *context, int status)
{
    /* A program that was cut short had no chance to free its memory. */
    const jitcu_error *fault = jitcu_context_fault(context);
    if (status == EXIT_SUCCESS && !fault && !invocation->allow_leaks)
        jitcu_check_leaks(context);
    Sources sources = {0};
    json_t *list = json_array();
    const jitcu_finding *finding;
    for (size_t i = 0; (finding = jitcu_check_finding(context, i)); i++) {
        if (invocation->allow_leaks && text_equal(finding->kind, "leak"))
            continue;
        print_finding(&sources, finding);
        fputc('\n', stderr);
        json_array_append_new(list, finding_json(finding));
    }
    arena_free(&sources.arena);
    size_t count = json_array_size(list);
    if (count)
        fprintf(stderr, "jitcu check: %zu finding%s\n", count, count == 1 ? "" : "s");
    else
        fprintf(stderr, "jitcu check: no findings%s\n", fault ? ", but a kernel faulted" : "");
    json_t *report = json_pack("{so}", "findings", list);
    bool written =
        !invocation->json_path || report_write_json(invocation->json_path, json_incref(report));
    json_decref(report);
    return count || fault || !written ? EXIT_FAILURE : status;
}

static const Option options[] = {
    {"--json", "OUT", OPTION_OUTPUT, FIELD(json_path), "also write the findings to OUT"},
    {"--allow-leaks", NULL, OPTION_FLAG, FIELD(allow_leaks),
     "do not report memory that is never freed"},
    {0},
};

const Subcommand check_command = {
    .name = "check",
    .usage = "FILE... [--json OUT] [-- ARGS]",
    .summary = "Run a program and find its memory errors, races and faulty barriers",
    .details =
        "A faulty access is skipped, so that the run goes on. The exit status is 1 if there\n"
        "is any finding, and else the program's.\n",
    .options = options,
    .mode = JITCU_MODE_CHECK,
    .main = run_program,
    .finish = check_finish,
};
