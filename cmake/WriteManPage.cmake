# Fills in TEMPLATE from the help that PROGRAM prints, and writes OUTPUT.
cmake_minimum_required(VERSION 3.21)

# The help as roff text. It is never treated as a list, as it holds semicolons and brackets.
function(read_help result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE text RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "`impactfit ${ARGN} --help` failed: ${status}")
  endif()
  string(REPLACE "\\" "\\e" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "`([^`\n]*)`" "\\\\fB\\1\\\\fR" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

read_help(overview)
string(REGEX MATCHALL "\n  [a-z]+ " names "${overview}")
set(COMMANDS "")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  read_help(text ${name})
  string(REGEX REPLACE "^usage: (impactfit [a-z]+)([^\n]*)\n" ".SS ${name}\n\\\\fB\\1\\\\fR\\2\n"
         text "${text}")
  # A flag, with or without a placeholder, and then what it does.
  string(REGEX REPLACE "\n  (--[^ \n]+)   *" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" text "${text}")
  string(REGEX REPLACE "\n  (--[^ \n]+) ([^ \n]+) +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n\\\\&"
         text "${text}")
  string(REPLACE "\n\n.TP" "\n.TP" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(APPEND COMMANDS "${text}")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
