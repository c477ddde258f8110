/* run.c: `jitcu run` compiles a whole program and runs it in this process. The program owns stdout
 * and the exit status, and may call exit() itself, so reports are made while the process exits. */
#include "cudart/attach.h"
#include "support/file.h"
#include "support/process.h"
#include "tools/jitcu/command.h"
#include "tools/jitcu/executable.h"

#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Run {
    const Invocation *invocation;
    jitcu_context *context;
    pid_t process; /* which a child of the program is not */
} Run;

/* A signal handler takes no argument of ours. */
static Run run;

/* NOLINTBEGIN(bugprone-signal-handler): see finish_at_signal */
static void finish_at_exit(int status, void *unused)
{
    (void)unused;
    if (getpid() != run.process)
        return;
    fflush(NULL);
    int new_status = run.invocation->command->finish(run.invocation, run.context, status);
    if (new_status != status) {
        fflush(NULL);
        _exit(new_status);
    }
}

/* Findings matter most when the program fails its own assertion, crashes or hangs. Reporting is not
 * safe in a handler, but the process is lost anyway, and the alarm ends it if a lock is held. */
static void finish_at_signal(int number)
{
    enum { PATIENCE_SECONDS = 5 };
    signal(number, SIG_DFL);
    if (getpid() == run.process) {
        alarm(PATIENCE_SECONDS);
        fprintf(stderr, "jitcu: the program was ended: %s\n", strsignal(number));
        finish_at_exit(PROCESS_SIGNALED + number, NULL);
    }
    raise(number);
}
/* NOLINTEND(bugprone-signal-handler) */

static void catch_fatal_signals(void)
{
    static const int signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], finish_at_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

void run_attach(const Invocation *invocation, jitcu_context *context)
{
    run = (Run){invocation, context, getpid()};
    jitcu_cudart_attach(context, invocation->command->mode == JITCU_MODE_CHECK);
    /* Handlers run in reverse order, so this one comes after all of the program's. */
    if (invocation->command->finish)
        on_exit(finish_at_exit, NULL);
    if (invocation->command->mode == JITCU_MODE_CHECK)
        catch_fatal_signals();
}

static bool is_library(const char *path)
{
    return ends_with(path, ".o") || ends_with(path, ".a") || ends_with(path, ".so") ||
           strstr(path_name(path), ".so.");
}

/* Device code may refer to that of the program's other files, with no option to ask for it. */
static bool has_several_cuda_files(Words sources)
{
    size_t count = 0;
    VEC_EACH (source, sources)
        count += ends_with(*source, ".cu");
    return count > 1;
}

/* The list ends with NULL. */
static jitcu_unit **compile_all(const Invocation *invocation, jitcu_context *context, Words sources,
                                Arena *arena)
{
    jitcu_compile_options options = session_compile_options(invocation);
    options.relocatable |= has_several_cuda_files(sources);
    jitcu_unit **units = ARENA_ARRAY(arena, jitcu_unit *, sources.count + 1);
    jitcu_error **errors = ARENA_ARRAY(arena, jitcu_error *, sources.count);
#pragma omp parallel for schedule(dynamic) if (sources.count > 1)
    for (size_t i = 0; i < sources.count; i++)
        errors[i] = jitcu_unit_compile(context, sources.items[i], JITCU_LANGUAGE_BY_NAME, &options,
                                       &units[i]);
    omp_pause_resource_all(omp_pause_hard); /* the program may fork before it uses CUDA */
    for (size_t i = 0; i < sources.count; i++) {
        require(errors[i]);
        fputs(jitcu_unit_warnings(units[i]), stderr);
    }
    return units;
}

static jitcu_program *build(const Invocation *invocation, jitcu_context *context, Arena *arena)
{
    Words sources = {0}, libraries = {0};
    VEC_EACH (operand, invocation->operands) {
        if (!is_library(*operand))
            words_add(arena, &sources, *operand);
        else
            words_add(arena, &libraries,
                      strchr(*operand, '/') ? *operand : arena_printf(arena, "./%s", *operand));
    }
    VEC_EACH (library, invocation->libraries)
        words_add(arena, &libraries, *library);

    jitcu_unit **units = compile_all(invocation, context, sources, arena);
    jitcu_link_options options = {sizeof options, units, libraries.items,
                                  invocation->library_dirs.items};
    jitcu_program *program;
    require(jitcu_program_link(context, &options, &program));
    for (; *units; units++)
        jitcu_unit_free(*units);
    return program;
}

int run_program(const Invocation *invocation)
{
    /* All of this is the program's until the process has exited. */
    static Arena arena;
    static jitcu_program *program;
    if (!invocation->operands.count)
        fail_usage(invocation, "no file was given");
    Words argv = {0};
    words_add(&arena, &argv, invocation->operands.items[0]);
    VEC_EACH (argument, invocation->arguments)
        words_add(&arena, &argv, *argument);
    if (is_executable(argv.items[0]))
        executable_run(invocation, argv);

    jitcu_context *context = session_context(invocation);
    program = build(invocation, context, &arena);
    run_attach(invocation, context);
    return jitcu_program_run(program, (int)argv.count, (char **)argv.items);
}

static int run_finish(const Invocation *invocation, jitcu_context *context, int status)
{
    if (invocation->report)
        summary_print(context);
    return status;
}

static const Option options[] = {
    {"--report", NULL, OPTION_FLAG, FIELD(report), "afterwards, print a line for each kernel"},
    {0},
};

const Subcommand run_command = {
    .name = "run",
    .usage = "FILE... [-- ARGS]",
    .summary = "Compile a whole program and run it",
    .details = "Files are CUDA, C or C++ sources and shared libraries, or one executable that\n"
               "jitcu-nvcc made. Stdout and the exit status are the program's.\n",
    .options = options,
    .main = run_program,
    .finish = run_finish,
};
