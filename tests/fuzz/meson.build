# A target is NAME.c. `./dev fuzz` starts it from the files in seeds/NAME, with the words of NAME.dict if there is one.
foreach name : ['level']
  if get_option('fuzz')
    executable('fuzz-' + name, name + '.c', dependencies: level_promises_dep, link_args: '-fsanitize=fuzzer')
  else
    # Compiled in every build, so that it is linted and cannot rot.
    static_library('fuzz-' + name, name + '.c', dependencies: level_promises_dep)
  endif
endforeach
