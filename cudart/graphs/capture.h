/* capture.h: streams that record their work in a graph, and what is forbidden meanwhile.
 * As on a GPU, a forbidden call fails and also spoils the capture. */
#ifndef CUDART_GRAPHS_CAPTURE_H
#define CUDART_GRAPHS_CAPTURE_H

#include "cudart/streams/stream.h"

/* These take a stream that is being captured. The first fails if the capture is spoiled. */
cudaError_t capture_check(const Stream *stream);
cudaError_t capture_add(Stream *stream, const Work *work);
cudaError_t capture_record(Stream *stream, Event *event);
/* Either the stream or the event is part of a capture. This is how another stream joins one. */
cudaError_t capture_wait(Stream *stream, Event *event);

/* Using the default stream, which would have to wait for a captured one. */
cudaError_t capture_forbid_implicit(const Stream *stream);
/* Waiting for a stream, or with NULL for all. */
cudaError_t capture_forbid_waiting(const Stream *stream);
/* Asking about an event. */
cudaError_t capture_forbid_event(const Event *event);
/* A call such as cudaMalloc, whose effect a graph could not replay. */
cudaError_t capture_forbid_unsafe(void);

/* For when a stream or a graph is destroyed, which may be in the middle of a capture. */
void capture_forget(Stream *stream);
void capture_abandon(const struct Graph *graph);

#endif
