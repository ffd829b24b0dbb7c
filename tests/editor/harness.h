/* Window tests: a real editor window in this process, on a display of its own, driven by a real pointer and keyboard.
 *
 * Input arrives a little after it is sent, and the preview and the compiler run on other threads. So follow each act
 * with HARNESS_WAIT_UNTIL() of what it should bring about, never with a sleep. */

#pragma once

#include "app/application.h"

G_BEGIN_DECLS

/* In place of g_test_init(). Starts Xvfb (1280×720) and a session bus, makes a temporary home, and starts the
 * application with settings that are kept in memory. End main() with `return harness_run ();`. */
void harness_init (int *argc, char ***argv);
int harness_run (void);

MayflyApplication *harness_get_application (void);

/* Files. These also serve a test without a display, under G_TEST_OPTION_ISOLATE_DIRS. */

/* A path in the temporary home. */
char *harness_path (const char *name);

/* Writes a file there, and returns its path. */
char *harness_write (const char *name, const char *contents);
char *harness_read (const char *path);

/* The text of a level with these members. Single quotes stand for double ones: "'nodes': [{ 'id': 'a', … }]". */
char *harness_level (const char *members);

/* Windows. A new one is paused, on screen, and has the keyboard. */

MayflyWindow *harness_open (MayflyDocument *document);
MayflyWindow *harness_open_file (const char *path);

/* An untitled harness_level(). */
MayflyWindow *harness_open_level (const char *members);

/* Shows any window, waits for it, and gives it the keyboard. */
void harness_present (gpointer window);

/* Waits for a window of that type, such as a dialog, and gives it the keyboard. */
gpointer harness_wait_for_window (GType type);

/* Destroys every window without asking, and forgets the settings. */
void harness_close_all (void);

/* Waiting */

#define HARNESS_TIMEOUT_SECONDS 60

/* Runs the main loop until `condition` holds, and fails the test, with a picture of the screen, if it never does. */
#define HARNESS_WAIT_UNTIL(condition)                                                                                  \
  for (gint64 harness_start = g_get_monotonic_time (); !(condition);)                                                  \
  harness_wait_a_little (harness_start, G_STRLOC ": " #condition)

void harness_wait_a_little (gint64 start, const char *what);

/* Handles the input sent so far, and lets every window lay out and draw until none changes its size. */
void harness_settle (void);

/* Waits until the document is compiled and the preview's frame shows it. */
void harness_wait_for_preview (MayflyWindow *window);

/* Finding widgets, among those that are mapped below `root`, popovers included. */

typedef gboolean (*HarnessMatchFunc) (GtkWidget *widget, gconstpointer data);

/* The first that matches, or NULL. */
gpointer harness_search (gpointer root, HarnessMatchFunc match, gconstpointer data);

/* Matches by accessible name, by a label's text, or by widget name. */
gboolean harness_is_named (GtkWidget *widget, gconstpointer name);

/* These wait for the widget to appear. */
gpointer harness_find (gpointer root, const char *name);
gpointer harness_find_type (gpointer root, GType type);

/* Input. Positions are in a widget's own coordinates. Each call ends with harness_settle().
 *
 * The calls that press on a widget first wait until it is at rest, sensitive and uncovered. They press once, and two of
 * them never make a double click. */

/* Runs xdotool with these words as its arguments: "keydown shift", "click 3". */
void harness_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

void harness_move (gpointer widget, double x, double y);
void harness_press (int button);
void harness_release (int button);
void harness_click_at (gpointer widget, double x, double y);

/* Leaves the first button down. */
void harness_press_at (gpointer widget, double x, double y);

/* Scrolls the widget into view, and clicks its middle. */
void harness_click (gpointer widget);
void harness_scroll_to (gpointer widget);

/* Moves there in several steps, as a hand would. */
void harness_glide (gpointer widget, double from_x, double from_y, double to_x, double to_y);

/* The same, with the first button held. */
void harness_drag (gpointer widget, double from_x, double from_y, double to_x, double to_y);

/* Keys as xdotool names them, apart by spaces: "ctrl+z Return". */
void harness_key (const char *keys);
void harness_type (const char *text);

/* Answers the file chooser that is about to appear. */
void harness_choose_file (const char *path);

/* Clicks that button of the message dialog that is about to appear. */
void harness_answer (const char *button);

G_END_DECLS
