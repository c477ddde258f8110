/* cuda_pipeline_primitives.h: programs include this name for what is in cuda_pipeline.h. */
#include "cuda_pipeline.h"
