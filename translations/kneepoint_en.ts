<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>kneepoint::Fleet</name>
    <message numerus="yes">
        <source>%n machine(s)</source>
        <translation>
            <numerusform>%n machine</numerusform>
            <numerusform>%n machines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>kneepoint::StageAudit</name>
    <message numerus="yes">
        <source>`%1` rose from %2 to %3 with %n client(s)</source>
        <translation>
            <numerusform>`%1` rose from %2 to %3 with %n client</numerusform>
            <numerusform>`%1` rose from %2 to %3 with %n clients</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n fresh client(s) connected afterwards</source>
        <translation>
            <numerusform>%1 of %n fresh client connected afterwards</numerusform>
            <numerusform>%1 of %n fresh clients connected afterwards</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>kneepoint::Text</name>
    <message numerus="yes">
        <source>%n stage(s) in about %1</source>
        <translation>
            <numerusform>%n stage in about %1</numerusform>
            <numerusform>%n stages in about %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n connection(s)</source>
        <translation>
            <numerusform>%n connection</numerusform>
            <numerusform>%n connections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n request(s)/s</source>
        <translation>
            <numerusform>%n request/s</numerusform>
            <numerusform>%n requests/s</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %2, %n core(s), %3 GiB, Linux %4</source>
        <translation>
            <numerusform>%1: %2, %n core, %3 GiB, Linux %4</numerusform>
            <numerusform>%1: %2, %n cores, %3 GiB, Linux %4</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, or %n participant(s)</source>
        <translation>
            <numerusform>%1, or %n participant</numerusform>
            <numerusform>%1, or %n participants</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n healthy level(s), from %1 to %2 %3.</source>
        <translation>
            <numerusform>%n healthy level, from %1 to %2 %3.</numerusform>
            <numerusform>%n healthy levels, from %1 to %2 %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Getting %n client(s) ready</source>
        <translation>
            <numerusform>Getting %n client ready</numerusform>
            <numerusform>Getting %n clients ready</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n client(s)</source>
        <translation>
            <numerusform>%n client</numerusform>
            <numerusform>%n clients</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n user(s)</source>
        <translation>
            <numerusform>%n user</numerusform>
            <numerusform>%n users</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n journey(s)/s</source>
        <translation>
            <numerusform>%n journey/s</numerusform>
            <numerusform>%n journeys/s</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n image(s), style(s) or script(s).</source>
        <translation>
            <numerusform>Left out: %n image, style or script.</numerusform>
            <numerusform>Left out: %n images, styles or scripts.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n socket(s) or stream(s). Add a step or a workload for each.</source>
        <translation>
            <numerusform>Left out: %n socket or stream. Add a step or a workload for each.</numerusform>
            <numerusform>Left out: %n sockets or streams. Add a step or a workload for each.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n request(s) that failed or never reached a server.</source>
        <translation>
            <numerusform>Left out: %n request that failed or never reached a server.</numerusform>
            <numerusform>Left out: %n requests that failed or never reached a server.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n byte(s) that are not text</source>
        <translation>
            <numerusform>%n byte that is not text</numerusform>
            <numerusform>%n bytes that are not text</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>both gave the same %n row(s)</source>
        <translation>
            <numerusform>both gave the same %n row</numerusform>
            <numerusform>both gave the same %n rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>the counts of %n table(s) are as they were</source>
        <translation>
            <numerusform>the counts of %n table are as they were</numerusform>
            <numerusform>the counts of %n tables are as they were</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %n row(s) updated, %2 added.</source>
        <translation>
            <numerusform>%1: %n row updated, %2 added.</numerusform>
            <numerusform>%1: %n rows updated, %2 added.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Passed: %n row(s) within the limits.</source>
        <translation>
            <numerusform>Passed: %n row within the limits.</numerusform>
            <numerusform>Passed: %n rows within the limits.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Failed: %1 of %n row(s). First, %2: %3.</source>
        <translation>
            <numerusform>Failed: %1 of %n row. First, %2: %3.</numerusform>
            <numerusform>Failed: %1 of %n rows. First, %2: %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The baseline lacks %n row(s) of the run, such as %1, so the gate did not check that.</source>
        <translation>
            <numerusform>The baseline lacks %n row of the run, such as %1, so the gate did not check that.</numerusform>
            <numerusform>The baseline lacks %n rows of the run, such as %1, so the gate did not check that.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 at %2: %n track(s)</source>
        <translation>
            <numerusform>%1 at %2: %n track</numerusform>
            <numerusform>%1 at %2: %n tracks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out level(s) %2 as %1: %3.</source>
        <translation>
            <numerusform>Left out level %2 as %1: %3.</numerusform>
            <numerusform>Left out levels %2 as %1: %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Marked level(s) %2 as %1: %3.</source>
        <translation>
            <numerusform>Marked level %2 as %1: %3.</numerusform>
            <numerusform>Marked levels %2 as %1: %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n threads of %1 are at %2 %</source>
        <translation>
            <numerusform>%n thread of %1 is at %2 %</numerusform>
            <numerusform>%n threads of %1 are at %2 %</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>About %n request(s) served at once while CPU is at %1 % of a core</source>
        <translation>
            <numerusform>About %n request is served at once while CPU is at %1 % of a core</numerusform>
            <numerusform>About %n requests are served at once while CPU is at %1 % of a core</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>About %n request(s) of `%1` served at once while CPU is at %2 % of a core</source>
        <translation>
            <numerusform>About %n request of `%1` is served at once while CPU is at %2 % of a core</numerusform>
            <numerusform>About %n requests of `%1` are served at once while CPU is at %2 % of a core</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>about %n request(s) served at once</source>
        <translation>
            <numerusform>about %n request is served at once</numerusform>
            <numerusform>about %n requests are served at once</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The kernel killed %n process(es) of `%1` for lack of memory</source>
        <translation>
            <numerusform>The kernel killed %n process of `%1` for lack of memory</numerusform>
            <numerusform>The kernel killed %n processes of `%1` for lack of memory</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>its %n threads</source>
        <translation>
            <numerusform>its %n thread</numerusform>
            <numerusform>its %n threads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n request(s) that the browser&apos;s cache answered.</source>
        <translation>
            <numerusform>Left out: %n request that the browser&apos;s cache answered.</numerusform>
            <numerusform>Left out: %n requests that the browser&apos;s cache answered.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The count includes %n spare node(s), and lets each use all of its %1.</source>
        <translation>
            <numerusform>The count includes %n spare node, and lets each use all of its %1.</numerusform>
            <numerusform>The count includes %n spare nodes, and lets each use all of its %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The count includes %n spare node(s), and keeps each at or under %1 % of its limit.</source>
        <translation>
            <numerusform>The count includes %n spare node, and keeps each at or under %1 % of its limit.</numerusform>
            <numerusform>The count includes %n spare nodes, and keeps each at or under %1 % of its limit.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 holds %n separate test(s), and each became a stage.</source>
        <translation>
            <numerusform>%1 holds %n test.</numerusform>
            <numerusform>%1 holds %n separate tests, and each became a stage.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Give %n level(s) from 1 to %1, one for each test in the files.</source>
        <translation>
            <numerusform>Give %n level from 1 to %1, for the one test in the files.</numerusform>
            <numerusform>Give %n levels from 1 to %1, one for each test in the files.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n row(s) that sent nothing, such as a Debug Sampler&apos;s, were left out.</source>
        <translation>
            <numerusform>%n row that sent nothing, such as a Debug Sampler&apos;s, was left out.</numerusform>
            <numerusform>%n rows that sent nothing, such as a Debug Sampler&apos;s, were left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A request counts once with its redirects and embedded resources, so %n sub-sample(s) were left out.</source>
        <translation>
            <numerusform>A request counts once with its redirects and embedded resources, so %n sub-sample was left out.</numerusform>
            <numerusform>A request counts once with its redirects and embedded resources, so %n sub-samples were left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n group(s): %1</source>
        <translation>
            <numerusform>%n group: %1</numerusform>
            <numerusform>%n groups: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n container(s): %1</source>
        <translation>
            <numerusform>%n container: %1</numerusform>
            <numerusform>%n containers: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>a machine of %n core(s)</source>
        <translation>
            <numerusform>a machine of %n core</numerusform>
            <numerusform>a machine of %n cores</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n pod(s): %1, but cannot see what else runs on their nodes</source>
        <translation>
            <numerusform>%n pod: %1, but cannot see what else runs on its node</numerusform>
            <numerusform>%n pods: %1, but cannot see what else runs on their nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more process(es)</source>
        <translation>
            <numerusform>%1 and %n more process</numerusform>
            <numerusform>%1 and %n more processes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 series at %n endpoint(s)</source>
        <translation>
            <numerusform>%1 series at %n endpoint</numerusform>
            <numerusform>%1 series at %n endpoints</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n row(s) of the steps without a clear difference are left out. `export` has them.</source>
        <translation>
            <numerusform>%n row of the steps without a clear difference is left out. `export` has it.</numerusform>
            <numerusform>%n rows of the steps without a clear difference are left out. `export` has them.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>kneepoint::WorkerJob</name>
    <message numerus="yes">
        <source>%1 of %n pod(s) running</source>
        <translation>
            <numerusform>%1 of %n pod running</numerusform>
            <numerusform>%1 of %n pods running</numerusform>
        </translation>
    </message>
</context>
</TS>
