/* The panel's edits: applying them, undoing them and saving them. Edits remember objects by name,
 * so they can be undone after a reload. */
#pragma once

#include "ui/panel_scene.h"

typedef struct Edit {
  char *object;
  const ObjectType *type;
  int param;
  Value before;
  bool repin;     /* Undoing it writes `before` as a panel value, rather than releasing the pin. */
  int gesture;    /* Edits that share this are undone together. */
  unsigned field; /* That was being dragged or typed in. */
} Edit;

/* All-zero has no edits. */
typedef struct Tuning {
  ARRAY(Edit) edits;
  int gesture;
  Text status;   /* What came of the latest action. */
  bool troubled; /* It needs the user's attention. */
  bool is_used;  /* The user has edited a value. Those of a replay are safe in its recording. */
} Tuning;

/* Edits until the next call, such as those of one drag, are undone as one. */
void tuning_end_gesture(Tuning *tuning);
/* Neither commits the world, so that several can be checked together by tuning_apply. */
void tuning_set(Tuning *tuning, const PanelScene *scene, Object *object, int param,
                const Value *value);
void tuning_reset(Tuning *tuning, const PanelScene *scene, Object *object, int param);
void tuning_apply(Tuning *tuning, const PanelScene *scene);
void tuning_undo(Tuning *tuning, const PanelScene *scene);
/* Undoes the edit that the field is in the midst of, if any. */
void tuning_cancel(Tuning *tuning, const PanelScene *scene, unsigned field);
/* Drops a value that waits for its object. */
void tuning_forget(Tuning *tuning, const PanelScene *scene, const Absent *absent);
/* False if the file could not be written. */
bool tuning_save(Tuning *tuning, const PanelScene *scene);
void tuning_free(Tuning *tuning);
