/* job.h: what the files of the clang driver share while they compile one translation unit. */
#ifndef FRONTEND_CLANG_JOB_H
#define FRONTEND_CLANG_JOB_H

#include "frontend/frontend.h"
#include "support/process.h"

typedef enum Side { SIDE_DEVICE, SIDE_HOST, SIDE_COUNT } Side;

/* One run of clang. The names are those of the files that it writes. */
typedef struct Pass {
    Side side;
    const char *bitcode, *depfile, *log;
} Pass;

/* A scratch file that clang reads when it opens `path`. */
typedef struct StandIn {
    const char *path, *file;
} StandIn;

typedef struct Job {
    const FrontendInput *input;
    FrontendOutput *output;
    Diagnostics *diag;
    Arena arena;
    const char *clang;
    const char *scratch;     /* a folder for the files of this job */
    const char *source;      /* the file that clang is given: the input, or a repaired copy */
    Bytes source_text;       /* the input's, decoded */
    const char *overlay;     /* the list of stand-ins for clang, or NULL */
    const char *placeholder; /* what the host pass embeds until the device pass has finished */
    VEC(StandIn) stand_ins;
    VEC(const char *) remedies; /* flags that earlier attempts showed the need for */
    bool relocatable;
} Job;

/* The folder, known only to clang, that holds the headers that were given as text. */
#define VIRTUAL_HEADER_FOLDER "/jitcu-headers"

/* command.c */
Command pass_command(Job *job, const Pass *pass);
/* Adds the flags that might cure one of the errors. Returns whether any was new. */
bool choose_remedies(Job *job, const Diagnostics *errors);

/* sources.c */
/* Writes a file in the scratch folder and returns its path, or NULL after saying why. */
const char *write_scratch(Job *job, const char *name, Bytes contents);
bool prepare_sources(Job *job);
/* Gives stand-ins to the headers at fault that can be repaired. Returns whether there were any. */
bool repair_headers(Job *job, const Diagnostics *errors);
/* The text of a place's line, or NULL. */
const char *source_line(Job *job, Place place);

/* log.c: adds what clang said to `said`, leaving out what is there already. */
void read_log(Job *job, const Pass *pass, Diagnostics *said);

/* depfile.c: adds the files that a pass read to the output's dependencies. */
void read_depfile(Job *job, const Pass *pass);

/* patch.c: these give the bitcode of a CUDA pass the form that frontend.h promises. */
bool patch_device_code(Job *job, Bytes *bitcode);
bool patch_host_code(Job *job, Bytes image, Bytes *bitcode);

#endif
