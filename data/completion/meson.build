# Bash loads completions by the command's name.
foreach command : get_option('editor') ? ['mayfly-cli', 'mayfly'] : ['mayfly-cli']
  install_data('mayfly-cli', rename: command, install_dir: get_option('datadir') / 'bash-completion' / 'completions')
endforeach
