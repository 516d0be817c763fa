/* Turns the logs of drivers into errors at the files and lines that authors wrote. */
#pragma once

#include "gpu/shader_source.h"

/* Reports each error of a driver's log at its real place. `fallback` gets the blame for one with
 * none. */
void shader_log_explain(const ShaderSource *source, const char *log, const char *fallback,
                        Report *report);
/* The same for the log of a vertex and a fragment shader that do not link. */
void shader_log_explain_link(const ShaderSource stages[2], const char *log, const char *fallback,
                             Report *report);
