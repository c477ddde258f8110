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

/* A source file as clang should see it. */
typedef struct Source {
    const char *path;
    const char *alias; /* a second path that leads to it, or NULL */
    const char *text;
    const char *copy; /* the scratch file that clang reads instead, or NULL */
    bool unsaved;     /* the text has changed since clang last saw it */
} Source;

typedef struct Job {
    const FrontendInput *input;
    FrontendOutput *output;
    Diagnostics *diag;
    Arena arena;
    const char *clang;
    const char *scratch;        /* a folder for the files of this job */
    VEC(Source *) sources;      /* the main file, then the headers that we have looked at */
    const char *overlay;        /* the file that leads clang to the headers' copies, or NULL */
    const char *placeholder;    /* what the host pass embeds until the device pass has finished */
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
/* Reads and repairs the file, unless that has been done. NULL if it cannot be read as text. */
Source *find_source(Job *job, const char *path);
/* The start of a place's line, or NULL. */
const char *source_line(Job *job, Place place);
/* Saves what has changed, for clang's next attempt. Returns whether anything had. */
bool save_sources(Job *job);

/* mend.c: edits the sources where that can cure an error that nvcc would not give. */
void mend_sources(Job *job, const Diagnostics *errors);

/* log.c: adds what clang said to `said`, leaving out what is there already. */
void read_log(Job *job, const Pass *pass, Diagnostics *said);

/* depfile.c: adds the files that a pass read to the output's dependencies. */
void read_depfile(Job *job, const Pass *pass);

/* patch.c: these give the bitcode of a CUDA pass the form that frontend.h promises. */
bool patch_device_code(Job *job, Bytes *bitcode);
bool patch_host_code(Job *job, Bytes image, Bytes *bitcode);

#endif
