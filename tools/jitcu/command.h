/* command.h: what the subcommands of jitcu share. Each is one Subcommand, listed in commands.c,
 * with a table of the options that it takes beside the common ones. */
#ifndef TOOLS_JITCU_COMMAND_H
#define TOOLS_JITCU_COMMAND_H

#include "jitcu_program.h"
#include "support/common.h"
#include "support/vec.h"

enum { EXIT_USAGE = 2 };

/* Its items are NULL if it is empty, and else end with a NULL that is not counted. */
typedef VEC(const char *) Words;

void words_add(Arena *arena, Words *words, const char *word);

/* A parsed command line. What was not given is zero. */
typedef struct Invocation {
    Arena arena;
    const struct Subcommand *command;
    char **argv;     /* all of it */
    Words operands;  /* what is no option */
    Words arguments; /* after "--" */

    /* Common options. A choice holds its index, which is the value of the API's enum. */
    Words include_dirs, defines, libraries, library_dirs, clang_flags;
    const char *gpu, *cpu, *standard;
    int frontend, engine, optimize;
    bool debug, fast_math, relocatable, help;

    /* Those of some subcommands. */
    const char *kernel;
    unsigned grid[3], block[3];
    unsigned shared_bytes;
    const char *stage;
    bool report, remarks, cooperative;
    unsigned registers;
    const char *ptxas, *json_path, *html_path;
    bool as_json, allow_leaks;
} Invocation;

typedef enum OptionKind {
    OPTION_FLAG,   /* bool */
    OPTION_TEXT,   /* const char * */
    OPTION_OUTPUT, /* const char *: the absolute path of a file that can be written */
    OPTION_LIST,   /* Words: it may be given again */
    OPTION_CHOICE, /* int: an index into `value`, which reads "a|b|c" */
    OPTION_NUMBER, /* unsigned */
    OPTION_SHAPE   /* unsigned[3], none of them 0 */
} OptionKind;

/* A table of options ends with a zeroed one. */
typedef struct Option {
    const char *name;  /* "--grid" or "-I" */
    const char *value; /* what help calls its value; NULL for a flag */
    OptionKind kind;
    size_t field;
    const char *help;
} Option;

#define FIELD(name) offsetof(Invocation, name)

typedef struct Subcommand {
    const char *name, *usage, *summary;
    const char *details; /* NULL, or more help, in lines of at most 80 characters */
    const Option *options;
    jitcu_mode mode; /* of its context */
    /* Returns the exit status. */
    int (*main)(const Invocation *invocation);
    /* If `main` is run_program: NULL, or what to do once the program has ended, however it did.
     * Given the program's exit status, returns jitcu's. */
    int (*finish)(const Invocation *invocation, jitcu_context *context, int status);
} Subcommand;

extern const Subcommand run_command, launch_command, ir_command, profile_command, check_command,
    occupancy_command, gpus_command;

/* ---- commands.c ---- */

/* Exits after printing help, the version or a usage error. */
void invocation_parse(Invocation *invocation, char **argv);

/* ---- options.c ---- */

/* Reads the words that follow the subcommand's name. */
void options_parse(Invocation *invocation, char **words);
void options_print(const char *heading, const Option *options);
extern const Option common_options[];

/* The index of `word` in "a|b|c". Anything else is a usage error about `option`. */
int choice_index(const Invocation *invocation, const char *option, const char *choices,
                 const char *word);

/* ---- session.c: each of these prints any failure and exits ---- */

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void fail_usage(const Invocation *invocation, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Returns only if there is no error. */
void require(jitcu_error *error);
void require_kernels(const Invocation *invocation, jitcu_module *module);

jitcu_context *session_context(const Invocation *invocation);
jitcu_compile_options session_compile_options(const Invocation *invocation);
/* The module of the first operand, and in it the kernel of --kernel, or NULL without that option.
 * A template instance such as scale<float> is instantiated if the file does not do so. */
jitcu_module *session_module(const Invocation *invocation, jitcu_context *context,
                             jitcu_kernel **kernel);

/* ---- run.c ---- */

/* Runs the program that the operands make, then the subcommand's `finish`. */
int run_program(const Invocation *invocation);
/* Gives the CUDA runtime the context, and has `finish` called when the process exits. */
void run_attach(const Invocation *invocation, jitcu_context *context);

/* ---- summary.c ---- */

/* Writes a line to stderr for each kernel that was launched. */
void summary_print(jitcu_context *context);

#endif
