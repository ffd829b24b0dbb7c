/* Running the built mayfly-cli as a user would. */

#include "cli-harness.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <sys/resource.h>

static void
limit_file_size (void *data)
{
  rlim_t size = *(const guint *) data;

  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size, size });
}

/* Filled before the program starts: after a wrong call it ends without reading, and a later write would be a SIGPIPE.
 */
static int
open_filled_pipe (const char *text)
{
  int ends[2];

  g_assert_no_errno (pipe2 (ends, O_CLOEXEC | O_NONBLOCK));
  g_assert_cmpint (write (ends[1], text, strlen (text)), ==, strlen (text));
  close (ends[1]);
  return ends[0];
}

static GSubprocess *
spawn (const CliSetup *setup, const char *const *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDERR_PIPE | (setup->output_path == NULL ? G_SUBPROCESS_FLAGS_STDOUT_PIPE : 0));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;

  g_strv_builder_add (builder, g_test_get_filename (G_TEST_BUILT, "core", "mayfly-cli", NULL));
  g_strv_builder_addv (builder, (const char **) arguments);
  for (const char *const *name = setup->environment; name != NULL && *name != NULL; name += 2)
    g_subprocess_launcher_setenv (launcher, name[0], name[1], TRUE);
  g_subprocess_launcher_take_stdin_fd (launcher, open_filled_pipe (setup->input ?: ""));
  if (setup->folder != NULL)
    g_subprocess_launcher_set_cwd (launcher, setup->folder);
  if (setup->output_path != NULL)
    g_subprocess_launcher_set_stdout_file_path (launcher, setup->output_path);
  if (setup->file_size_limit > 0)
    g_subprocess_launcher_set_child_setup (launcher, limit_file_size, (void *) &setup->file_size_limit, NULL);

  g_auto (GStrv) command = g_strv_builder_end (builder);
  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, &error);

  g_assert_no_error (error);
  return process;
}

CliRun *
cli_run_argv (const CliSetup *setup, const char *const *arguments)
{
  g_autoptr (GSubprocess) process = spawn (setup, arguments);
  g_autoptr (GError) error = NULL;
  CliRun *run = g_new0 (CliRun, 1);

  g_subprocess_communicate_utf8 (process, NULL, NULL, &run->out, &run->err, &error);
  g_assert_no_error (error);
  run->status = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process)
                                                     : 128 + g_subprocess_get_term_sig (process);
  return run;
}

void
cli_run_free (CliRun *run)
{
  g_free (run->out);
  g_free (run->err);
  g_free (run);
}
