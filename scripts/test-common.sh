#!/bin/sh
# What scripts/test, test-long, test-windows and test-module share. Sourced from the top of the checkout.
# shellcheck disable=SC2034 # Those scripts read the variables.

started=$(date +%s)
logs=${COFFER_TEST_LOGS:-$PWD/target/test-logs}

usage_error() {
  echo "test: $1" >&2
  exit 2
}

# is_among WORD 'WORD...'
is_among() { case " $2 " in *" $1 "*) ;; *) return 1 ;; esac }

time_since() {
  set -- $(($(date +%s) - $1))
  printf '%d min %02d s' $(($1 / 60)) $(($1 % 60))
}

# Sorts the arguments into $seed, $properties and $names.
read_arguments() {
  properties='' names=''
  while [ $# -gt 0 ]; do
    case $1 in
      --seed)
        case ${2:-} in '' | *[!0-9]*) usage_error "--seed needs a number" ;; esac
        seed=$2
        shift
        ;;
      -D*) properties="$properties $1" ;;
      -*) usage_error "unknown option $1; the top of scripts/test lists the options" ;;
      *) names="$names $1" ;;
    esac
    shift
  done
}

# Prints every module of the pom once. crypto-lib is built first, and its tests use the processor
# that the build leaves idle. The slowest come next, so that the others fill the end.
list_modules() {
  {
    printf '%s\n' crypto-lib cli vault-fs app-gui frontend-fuse
    sed -n 's|^    <module>\(.*\)</module>|\1|p' pom.xml
  } | awk '!seen[$0]++'
}

# Prints the jobs of a whole run. vault-fs would take longest, so it is split in two.
list_all_jobs() {
  list_modules | awk '$0 == "vault-fs" { print "--slow", $0; print "--quick", $0; next } { print }'
}

install_tools() {
  tools=$(scripts/install-tools)
  export PATH="$tools:$PATH"
}

# build MAVEN_ARGUMENT...: compiles code and tests, and notes each module's class path.
build() {
  echo "Building."
  # The build is too short for the optimising compiler to pay off.
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn256m -XX:ReservedCodeCacheSize=200m ${MAVEN_OPTS:-}" \
    mvn -B -q "-T${build_threads:-2}" -DskipTests "$@" dependency:build-classpath -Dmdep.outputFile=target/test-classpath &&
    echo "Built after $(time_since "$started")."
}

# Builds with every check. The modules take turns, since they share one copy of Error Prone.
build_with_checks() (
  loader=$(mktemp -d)
  trap 'rm -rf "$loader"' EXIT
  "${JAVA_HOME:+$JAVA_HOME/bin/}javac" -d "$loader" scripts/javac/SharedProcessorLoader.java || exit
  build_threads=1 MAVEN_OPTS="-Xbootclasspath/a:$loader ${MAVEN_OPTS:-}"
  build -Pchecks clean verify
)

# run_modules JOBS OPTION...: JOBS has a line of arguments for each run of scripts/test-module.
# Tests often wait for a program or a window, so more modules run at once than there are processors.
run_modules() {
  lines=$1
  shift
  echo "$lines" | xargs -L 1 -P $(($(nproc) + 2)) scripts/test-module "$@"
}

# count_in LOG PATTERN: adds up lines of JUnit's summary, such as "[ 12 tests successful ]".
count_in() { awk "/^\\[ +[0-9]+ $2 +\\]\$/ { sum += \$2 } END { print sum + 0 }" "$1"; }

# report_run NAME EXIT_CODE: prints the failures in a run's log and a summary, and fails if it did.
report_run() {
  log=$logs/$1.log status=$2
  passed=$(count_in "$log" 'tests successful')
  failed=$(count_in "$log" '(tests|containers) failed')
  skipped=$(count_in "$log" '(tests|containers) (skipped|aborted)')
  if [ "$failed" != 0 ]; then
    # Each failure, with the indented lines of its message and stack.
    awk '/^[^\t]/ { shown = / :: FAILED$/ } shown && !/^\t+at (org\.junit|java\.base)/' "$log"
    status=1
  elif [ "$status" != 0 ] || [ "$passed$skipped" = 00 ]; then
    tail -n 30 "$log"
    echo "$1: the tests did not run to their end (exit code $status; 124 is the time limit)"
    failed=1 status=1
  fi
  echo "$passed $failed $skipped" >"$logs/$1.counts"
  sed -n 's/^JUnit Jupiter > \(.*\) :: FAILED$/\1/p' "$log" >"$logs/$1.failed"
  echo "$1 took $(time_since "$started"): $passed passed, $failed failed, $skipped skipped"
  return "$status"
}

# Prints the tests that failed, and the sums of the counts that scripts/test-module has left.
print_totals() {
  find "$logs" -name '*.failed' -exec sed 's/^/FAILED: /' {} +
  find "$logs" -name '*.counts' -exec cat {} + | awk '
    { passed += $1; failed += $2; skipped += $3 }
    END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }'
}
