<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ru">
<context>
    <name>Text</name>
    <message>
        <source>--%1 takes a port from 0 to 65535.</source>
        <translation>--%1 принимает порт от 0 до 65535.</translation>
    </message>
    <message>
        <source>the headers do not end</source>
        <translation>заголовки не заканчиваются</translation>
    </message>
</context>
<context>
    <name>kneepoint::DemoServer</name>
    <message>
        <source>it did not answer</source>
        <translation>он не ответил</translation>
    </message>
    <message>
        <source>The demo server %1 did not start: %2</source>
        <translation>Демосервер %1 не запустился: %2</translation>
    </message>
</context>
<context>
    <name>kneepoint::Fleet</name>
    <message>
        <source>Connecting to %1</source>
        <translation>Подключение к %1</translation>
    </message>
    <message numerus="yes">
        <source>%n machine(s)</source>
        <translation>
            <numerusform>%n месту</numerusform>
            <numerusform>%n местам</numerusform>
            <numerusform>%n местам</numerusform>
        </translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 cannot be used: %2</source>
        <translation>%1 нельзя использовать: %2</translation>
    </message>
    <message>
        <source>`%1` sends its load to a loopback address, so its workers on %2 will load their own machine.</source>
        <translation>`%1` нацелен на loopback, а для его воркеров на %2 это их собственная машина.</translation>
    </message>
    <message>
        <source>The Job %1 could not be removed, and is left to end by itself. %2</source>
        <translation>Не удалось удалить Job %1; он завершится сам. %2</translation>
    </message>
</context>
<context>
    <name>kneepoint::HookRun</name>
    <message>
        <source>did not end within %1</source>
        <translation>команда не завершилась за %1</translation>
    </message>
    <message>
        <source>could not be started (%1)</source>
        <translation>не удалось запустить (%1)</translation>
    </message>
    <message>
        <source>was stopped</source>
        <translation>выполнение остановлено</translation>
    </message>
    <message>
        <source>failed with status %1</source>
        <translation>сбой с кодом %1</translation>
    </message>
    <message>
        <source>`%1` %2</source>
        <translation>`%1` — %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>kneepoint::LocalChannel</name>
    <message>
        <source>could not be started from %1 (%2)</source>
        <translation>не запустился из %1 (%2)</translation>
    </message>
    <message>
        <source>printed a line longer than %1 MiB</source>
        <translation>вывел строку длиннее %1 МиБ</translation>
    </message>
    <message>
        <source>crashed (signal %1)</source>
        <translation>аварийно завершился (сигнал %1)</translation>
    </message>
    <message>
        <source>exited with status %1 before its final frame</source>
        <translation>завершился с кодом %1 до последнего кадра</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>kneepoint::ProbeSet</name>
    <message>
        <source>Probe `%1` took more than a second, which left a gap.</source>
        <translation>Датчик `%1` отвечал дольше секунды, и в данных возник пропуск.</translation>
    </message>
    <message>
        <source>Probe `%1` left a gap: %2.</source>
        <translation>Пропуск в данных датчика `%1`: %2.</translation>
    </message>
    <message>
        <source>Probe `%1`: %2.</source>
        <translation>Датчик `%1`: %2.</translation>
    </message>
    <message>
        <source>Probe `%1` took too long over its report, which is left out.</source>
        <translation>Датчик `%1` слишком долго готовил отчёт, поэтому отчёт пропущен.</translation>
    </message>
    <message>
        <source>Probe `%1` left a gap in the evidence: %2.</source>
        <translation>Пропуск в свидетельствах датчика `%1`: %2.</translation>
    </message>
    <message>
        <source>it was still busy</source>
        <translation>он ещё был занят</translation>
    </message>
    <message>
        <source>Two probes watch the same process, so their sum counts it twice. Size from one of them.</source>
        <translation>Два датчика следят за одним процессом, поэтому в сумме он учтён дважды. Ведите подбор по одному из них.</translation>
    </message>
    <message>
        <source>Probe `%1` found nothing: %2.</source>
        <translation>Датчик `%1` ничего не нашёл: %2.</translation>
    </message>
    <message>
        <source>Probe `%1` found %2.</source>
        <translation>Датчик `%1` нашёл: %2.</translation>
    </message>
</context>
<context>
    <name>kneepoint::Recorder</name>
    <message>
        <source>Only the first %1 events are kept.</source>
        <translation>Сохранены только первые события (%1).</translation>
    </message>
</context>
<context>
    <name>kneepoint::RemoteChannel</name>
    <message>
        <source>has no connection: %1</source>
        <translation>не имеет соединения: %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::Runner</name>
    <message>
        <source>Hook %1</source>
        <translation>Хук %1</translation>
    </message>
    <message>
        <source>The run went no further, because the %1.</source>
        <translation>Прогон прекращён, так как %1.</translation>
    </message>
    <message>
        <source>Stopped on request. What was measured is kept.</source>
        <translation>Остановлено по запросу. Измеренное сохранено.</translation>
    </message>
    <message>
        <source>No stage is under way.</source>
        <translation>Сейчас не идёт ни один этап.</translation>
    </message>
    <message>
        <source>The run takes no more stages.</source>
        <translation>В этот прогон больше нельзя добавлять этапы.</translation>
    </message>
    <message>
        <source>`%1` takes levels from %2 to %3.</source>
        <translation>`%1` допускает уровни от %2 до %3.</translation>
    </message>
    <message>
        <source>A stage at level %1 was added on request.</source>
        <translation>По запросу добавлен этап на уровне %1.</translation>
    </message>
    <message>
        <source>The sweep has measured %1 of this run&apos;s %2 passes.</source>
        <translation>Серия измерила проходов этого прогона: %1 из %2.</translation>
    </message>
    <message>
        <source>only %1 of the %2 requests a second succeed, so the stage was ended early</source>
        <translation>успешны лишь %1 из %2 запросов в секунду, поэтому этап завершён досрочно</translation>
    </message>
</context>
<context>
    <name>kneepoint::SiteLink</name>
    <message>
        <source>%1 could not be started; is it installed?</source>
        <translation>%1 не запустился; он установлен?</translation>
    </message>
    <message>
        <source>the run has ended</source>
        <translation>прогон завершён</translation>
    </message>
    <message>
        <source>it printed a line without end</source>
        <translation>выведена строка без конца</translation>
    </message>
    <message>
        <source>it did not answer within `remote.start_timeout`</source>
        <translation>нет ответа за `remote.start_timeout`</translation>
    </message>
    <message>
        <source>it has been silent for %1 s</source>
        <translation>нет ответа уже %1 с</translation>
    </message>
    <message>
        <source>%1 ended</source>
        <translation>%1 завершился</translation>
    </message>
    <message>
        <source>kneepoint-worker is missing there; install it, or name it in `remote.worker` (%1)</source>
        <translation>там нет kneepoint-worker; установите его или укажите в `remote.worker` (%1)</translation>
    </message>
    <message>
        <source>%1 Kneepoint cannot answer prompts, so ssh has to get in without one</source>
        <translation>%1 Kneepoint не отвечает на вопросы, поэтому ssh должен входить без них</translation>
    </message>
    <message>
        <source>what started there is not kneepoint-worker</source>
        <translation>там запустился не kneepoint-worker</translation>
    </message>
    <message>
        <source>lost its connection: %1</source>
        <translation>потерял соединение: %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::StageAudit</name>
    <message>
        <source>`%1` could not be read</source>
        <translation>не удалось прочитать `%1`</translation>
    </message>
    <message numerus="yes">
        <source>`%1` rose from %2 to %3 with %n client(s)</source>
        <translation>
            <numerusform>значение `%1` выросло с %2 до %3 при %n клиенте</numerusform>
            <numerusform>значение `%1` выросло с %2 до %3 при %n клиентах</numerusform>
            <numerusform>значение `%1` выросло с %2 до %3 при %n клиентах</numerusform>
        </translation>
    </message>
    <message>
        <source>`%1` was %2 before the clients came, and %3 after they had left</source>
        <translation>значение `%1` до прихода клиентов — %2, после их ухода — %3</translation>
    </message>
    <message>
        <source>memory went from %1 to %2 MiB, where it may grow by %3</source>
        <translation>память изменилась с %1 до %2 МиБ при допустимом росте на %3</translation>
    </message>
    <message>
        <source>the target&apos;s memory could not be read</source>
        <translation>не удалось получить объём памяти цели</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n fresh client(s) connected afterwards</source>
        <translation>
            <numerusform>после этапа подключилось %1 из %n нового клиента</numerusform>
            <numerusform>после этапа подключилось %1 из %n новых клиентов</numerusform>
            <numerusform>после этапа подключилось %1 из %n новых клиентов</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>kneepoint::StageRun</name>
    <message>
        <source>Worker %1 of `%2` %3</source>
        <translation>Воркер %1 нагрузки `%2` %3</translation>
    </message>
    <message>
        <source>Worker %1 of `%2` on %3 %4</source>
        <translation>Воркер %1 нагрузки `%2` на %3 %4</translation>
    </message>
</context>
<context>
    <name>kneepoint::Steering</name>
    <message>
        <source>No stage is under way.</source>
        <translation>Сейчас не идёт ни один этап.</translation>
    </message>
    <message>
        <source>The stage is about to end anyway.</source>
        <translation>Этап и так вот-вот закончится.</translation>
    </message>
    <message>
        <source>Stage %1 was skipped on request.</source>
        <translation>Этап %1 пропущен по запросу.</translation>
    </message>
    <message>
        <source>The stage is too near its end, or too long, to be extended. Add a stage instead.</source>
        <translation>Этап нельзя продлить: он почти закончился или уже слишком длинный. Вместо этого добавьте этап.</translation>
    </message>
    <message>
        <source>Stage %1 was extended on request.</source>
        <translation>Этап %1 продлён по запросу.</translation>
    </message>
    <message>
        <source>The higher levels of the profile were left out because it degraded.</source>
        <translation>Более высокие уровни профиля пропущены из-за деградации.</translation>
    </message>
    <message>
        <source>`%1` is another program, which was told the stage&apos;s length in advance. Add a stage instead.</source>
        <translation>`%1` — отдельная программа, которой длительность этапа сообщена заранее. Вместо продления добавьте этап.</translation>
    </message>
</context>
<context>
    <name>kneepoint::Testbed</name>
    <message>
        <source>No load was sent. %1</source>
        <translation>Нагрузка не подавалась. %1</translation>
    </message>
    <message>
        <source>Action %1</source>
        <translation>Действие %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::Text</name>
    <message>
        <source>Kneepoint finds how much load a system takes before it degrades, and sizes hardware from that.</source>
        <translation>Kneepoint находит, какую нагрузку система выдерживает до деградации, и по этим данным подбирает ресурсы.</translation>
    </message>
    <message>
        <source>Opens the window.</source>
        <translation>Открывает окно.</translation>
    </message>
    <message>
        <source>The run store (default: $KNEEPOINT_DB, else one in your data folder).</source>
        <translation>Хранилище прогонов (по умолчанию $KNEEPOINT_DB, иначе — в вашей папке данных).</translation>
    </message>
    <message>
        <source>Prints JSON.</source>
        <translation>Выводит JSON.</translation>
    </message>
    <message>
        <source>Shows this help.</source>
        <translation>Показывает эту справку.</translation>
    </message>
    <message>
        <source>Shows the version.</source>
        <translation>Показывает версию.</translation>
    </message>
    <message>
        <source>Usage: %1</source>
        <translation>Использование: %1</translation>
    </message>
    <message>
        <source>%1 See `%2 --help`.</source>
        <translation>%1 См. `%2 --help`.</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1: %2.</translation>
    </message>
    <message>
        <source>Credentials are not written. Before a run, set %1.</source>
        <translation>Учётные данные не записываются. Перед прогоном задайте %1.</translation>
    </message>
    <message>
        <source>Makes an experiment from a curl command or a HAR file; - is standard input.</source>
        <translation>Создаёт эксперимент из команды curl или файла HAR; - означает стандартный ввод.</translation>
    </message>
    <message>
        <source>Where to write it, instead of standard output.</source>
        <translation>Куда записать результат вместо стандартного вывода.</translation>
    </message>
    <message>
        <source>Read %1 %. Ctrl-C cancels.</source>
        <translation>Прочитано %1 %. Ctrl-C — отмена.</translation>
    </message>
    <message>
        <source>A comparison has no sizing table. Name one run.</source>
        <translation>У сравнения нет таблицы подбора. Укажите один прогон.</translation>
    </message>
    <message>
        <source>Give --format csv, md, json, xlsx, html or pdf; or for one run, --format evidence and a folder as --output.</source>
        <translation>Укажите --format csv, md, json, xlsx, html или pdf; для одного прогона можно также указать --format evidence и папку в --output.</translation>
    </message>
    <message>
        <source>A terminal cannot show %1. Give --output.</source>
        <translation>Формат %1 нельзя вывести в терминал. Укажите --output.</translation>
    </message>
    <message>
        <source>Wrote %1
</source>
        <translation>Записано: %1
</translation>
    </message>
    <message>
        <source>Stores another tool&apos;s results, a table of stages or an exported run.</source>
        <translation>Сохраняет результаты другого инструмента, таблицу этапов или экспортированный прогон.</translation>
    </message>
    <message>
        <source>A name by which to find the run.</source>
        <translation>Имя, по которому можно найти прогон.</translation>
    </message>
    <message>
        <source>csv, md, json, xlsx, html or pdf (default: the output&apos;s extension), or evidence for a folder.</source>
        <translation>csv, md, json, xlsx, html или pdf (по умолчанию — по расширению выходного файла) либо evidence для папки.</translation>
    </message>
    <message>
        <source>The file to write (default: standard output).</source>
        <translation>Файл для записи (по умолчанию стандартный вывод).</translation>
    </message>
    <message>
        <source>stages, sizing or all (default). CSV holds one table: sizing if a sizing option is given, else stages.</source>
        <translation>stages, sizing или all (по умолчанию). CSV вмещает одну таблицу: sizing, если задан параметр подбора, иначе stages.</translation>
    </message>
    <message>
        <source>Writes a run&apos;s results and sizing, or a comparison, to a file.</source>
        <translation>Записывает в файл результаты прогона с подбором или сравнение.</translation>
    </message>
    <message>
        <source>There is no file %1. %2</source>
        <translation>Файла %1 не существует. %2</translation>
    </message>
    <message>
        <source>No run of `%1` is pinned as its baseline, so give --baseline RUN or FILE.</source>
        <translation>Ни один прогон `%1` не закреплён как эталон, поэтому укажите --baseline RUN или FILE.</translation>
    </message>
    <message>
        <source>The run is its own baseline.</source>
        <translation>Прогон сам служит себе эталоном.</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 в сравнении с %2</translation>
    </message>
    <message>
        <source>%1 is now the baseline of `%2`.</source>
        <translation>%1 — теперь эталон для `%2`.</translation>
    </message>
    <message numerus="yes">
        <source>%1: %n row(s) updated, %2 added.</source>
        <translation>
            <numerusform>%1: обновлена %n строка, добавлено: %2.</numerusform>
            <numerusform>%1: обновлены %n строки, добавлено: %2.</numerusform>
            <numerusform>%1: обновлено %n строк, добавлено: %2.</numerusform>
        </translation>
    </message>
    <message>
        <source>The run did not measure these, so they stay as they were: %1.</source>
        <translation>Эти строки в прогоне не измерялись и остались прежними: %1.</translation>
    </message>
    <message>
        <source>Fails if a run is worse than its baseline.</source>
        <translation>Завершается с ошибкой, если прогон хуже эталона.</translation>
    </message>
    <message>
        <source>A stored run, or a file that `import` reads, such as a Markdown table (default: the pinned run).</source>
        <translation>Сохранённый прогон или файл, который читает `import`, например таблица Markdown (по умолчанию — закреплённый прогон).</translation>
    </message>
    <message>
        <source>p95 may be this many times the baseline&apos;s (default 1.25).</source>
        <translation>Во сколько раз p95 может превышать эталон (по умолчанию 1.25).</translation>
    </message>
    <message>
        <source>Each failure percentage may be this many points higher (default 1).</source>
        <translation>На сколько процентных пунктов может вырасти каждая доля сбоев (по умолчанию 1).</translation>
    </message>
    <message>
        <source>Also gates loss, which may be this many points higher.</source>
        <translation>Контролирует и потери: на сколько процентных пунктов они могут вырасти.</translation>
    </message>
    <message>
        <source>Also gates throughput, which may be this many percent lower.</source>
        <translation>Контролирует и поток: на сколько процентов он может снизиться.</translation>
    </message>
    <message>
        <source>Also fails if the run does not hold the level that the baseline holds.</source>
        <translation>Контроль не пройден и тогда, когда прогон не выдерживает уровень, который выдерживает эталон.</translation>
    </message>
    <message>
        <source>Writes JUnit XML.</source>
        <translation>Записывает JUnit XML.</translation>
    </message>
    <message>
        <source>Adds the result to a Markdown file, such as a job&apos;s summary.</source>
        <translation>Дописывает результат в файл Markdown, например в сводку задания CI.</translation>
    </message>
    <message>
        <source>Makes a run the baseline. With FILE, it writes the run into that Markdown file&apos;s table.</source>
        <translation>Записывает прогон в таблицу документа Markdown, а без документа — закрепляет его.</translation>
    </message>
    <message>
        <source>--%1 takes a number, with a point for decimals, not `%2`.</source>
        <translation>--%1 принимает число (дробная часть через точку), а не `%2`.</translation>
    </message>
    <message>
        <source>--%1 names %2, which this command reads.</source>
        <translation>В --%1 указан файл %2, который эта команда читает.</translation>
    </message>
    <message>
        <source>--%1 does not take `%2`; %3</source>
        <translation>--%1 не принимает `%2`; %3</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Run %1. Ctrl-C stops it and keeps what was measured.</source>
        <translation>Прогон %1. Ctrl-C остановит его и сохранит измеренное.</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>Предупреждение: %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>Stage %1 of %2</source>
        <translation>Этап %1 из %2</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>Этап %1</translation>
    </message>
    <message>
        <source>%1: %2 for %3</source>
        <translation>%1: %2, длительность %3</translation>
    </message>
    <message>
        <source>No runs yet. Try `kneepoint demo`.
</source>
        <translation>Прогонов пока нет. Попробуйте `kneepoint demo`.
</translation>
    </message>
    <message>
        <source>Run %1: %2</source>
        <translation>Прогон %1: %2</translation>
    </message>
    <message>
        <source>To measure the untrusted levels again: kneepoint rerun %1</source>
        <translation>Чтобы заново измерить недостоверные уровни: kneepoint rerun %1</translation>
    </message>
    <message>
        <source>Their inputs and hosts are the same.
</source>
        <translation>Их параметры и хосты совпадают.
</translation>
    </message>
    <message>
        <source>Lists the stored runs, newest first.</source>
        <translation>Выводит сохранённые прогоны, начиная с новых.</translation>
    </message>
    <message>
        <source>Shows a run&apos;s conclusion and stages.</source>
        <translation>Показывает итог и этапы прогона.</translation>
    </message>
    <message>
        <source>Shows a run&apos;s resource use, checks, events and SQL statements.</source>
        <translation>Показывает свидетельства прогона: ресурсы, проверки, события, SQL-запросы.</translation>
    </message>
    <message>
        <source>Sets a variable, or a key such as stages.duration or workload.NAME.url. Repeatable.</source>
        <translation>Задаёт переменную или ключ, например stages.duration или workload.NAME.url. Можно повторять.</translation>
    </message>
    <message>
        <source>Confirms that you may load this host, which is not loopback. Repeatable.</source>
        <translation>Подтверждает, что вам разрешено нагружать этот хост (не loopback). Можно повторять.</translation>
    </message>
    <message>
        <source>This sends load to %1, which may disturb its users. Type yes if you are allowed to:</source>
        <translation>Нагрузка пойдёт на %1 и может помешать пользователям. Если вам это разрешено, введите «да»:</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>да</translation>
    </message>
    <message>
        <source>No load was sent: %1 is not loopback and has not been confirmed. If you are allowed to load it, add --allow-host %1</source>
        <translation>Нагрузка не подавалась: хост %1 — не loopback и не подтверждён. Если вам разрешено его нагружать, добавьте --allow-host %1</translation>
    </message>
    <message>
        <source>a search from %1 to %2</source>
        <translation>поиск от %1 до %2</translation>
    </message>
    <message numerus="yes">
        <source>%n stage(s) in about %1</source>
        <translation>
            <numerusform>%n этап примерно за %1</numerusform>
            <numerusform>%n этапа примерно за %1</numerusform>
            <numerusform>%n этапов примерно за %1</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 is valid: %2.
</source>
        <translation>В эксперименте «%1» ошибок нет: %2.
</translation>
    </message>
    <message>
        <source>%1 runs, each %2</source>
        <translation>прогонов — %1, в каждом %2</translation>
    </message>
    <message>
        <source>Runs the one-minute demo against the bundled relay.</source>
        <translation>Запускает минутное демо на встроенном ретрансляторе.</translation>
    </message>
    <message>
        <source>Measures a run&apos;s untrusted levels again and adds them to it.</source>
        <translation>Заново измеряет недостоверные уровни прогона и добавляет их в него.</translation>
    </message>
    <message>
        <source>Sends each request once, shows it with its reply, and stores nothing.</source>
        <translation>Выполняет всё по одному разу, показывает каждый запрос и ответ и ничего не сохраняет.</translation>
    </message>
    <message>
        <source>Validates an experiment without sending load.</source>
        <translation>Проверяет эксперимент, не подавая нагрузку.</translation>
    </message>
    <message>
        <source>--machine has no key `%1`; %2</source>
        <translation>У --machine нет ключа `%1`; %2</translation>
    </message>
    <message>
        <source>CPU budgets to size, between commas (default 2,4,8,16).</source>
        <translation>Бюджеты CPU для подбора, через запятую (по умолчанию 2,4,8,16).</translation>
    </message>
    <message>
        <source>A machine to size, such as name=large,cores=8,reserved=25,memory=16,mbit=1000,ports=2000,price=90 (percent, GiB, Mbit/s). Only cores is required. Repeatable.</source>
        <translation>Машина для подбора, например name=large,cores=8,reserved=25,memory=16,mbit=1000,ports=2000,price=90 (проценты, ГиБ, Мбит/с). Обязателен только cores. Можно повторять.</translation>
    </message>
    <message>
        <source>least-squares (default) or ratio.</source>
        <translation>least-squares (по умолчанию) или ratio.</translation>
    </message>
    <message>
        <source>With --per-unit, your own cost model: the cores used at no load.</source>
        <translation>Вместе с --per-unit задаёт модель вручную: расход ядер без нагрузки.</translation>
    </message>
    <message>
        <source>The cores used for each unit of work.</source>
        <translation>Расход ядер на единицу работы.</translation>
    </message>
    <message>
        <source>Whom each person sees: all (default), speaker, or a grid such as 5x5.</source>
        <translation>Кого видит каждый участник: all (по умолчанию), speaker или сетка, например 5x5.</translation>
    </message>
    <message>
        <source>Which workload to size, if they ran one after another.</source>
        <translation>Для какой нагрузки вести подбор, если они шли по очереди.</translation>
    </message>
    <message>
        <source>Give --base and --per-unit together, and without --model.</source>
        <translation>Указывайте --base и --per-unit вместе и без --model.</translation>
    </message>
    <message>
        <source>Cannot listen on TCP port %1: %2.</source>
        <translation>Не удалось открыть TCP-порт %1: %2.</translation>
    </message>
    <message>
        <source>--cpu takes a number of cores from 0.02 to 64.</source>
        <translation>--cpu принимает число ядер от 0.02 до 64.</translation>
    </message>
    <message>
        <source>A small target for Kneepoint on loopback: an HTTP API and an RTP relay that share one CPU budget. Prints its addresses as a line of JSON.</source>
        <translation>Небольшая целевая система для Kneepoint на loopback: HTTP API и RTP-ретранслятор с общим бюджетом CPU. Выводит свои адреса строкой JSON.</translation>
    </message>
    <message>
        <source>The CPU budget in cores (default 0.4).</source>
        <translation>Бюджет CPU в ядрах (по умолчанию 0.4).</translation>
    </message>
    <message>
        <source>The API&apos;s TCP port (default: any free one).</source>
        <translation>TCP-порт API (по умолчанию любой свободный).</translation>
    </message>
    <message>
        <source>The relay&apos;s UDP port (default: any free one).</source>
        <translation>UDP-порт ретранслятора (по умолчанию любой свободный).</translation>
    </message>
    <message>
        <source>Cannot listen on UDP port %1: %2.</source>
        <translation>Не удалось открыть UDP-порт %1: %2.</translation>
    </message>
    <message>
        <source>`%1` is neither a file nor a command; %2</source>
        <translation>`%1` — не файл и не команда; %2</translation>
    </message>
    <message>
        <source>There is no display for the window. Use `kneepoint run FILE` or `kneepoint demo`.</source>
        <translation>Нет дисплея для окна. Используйте `kneepoint run FILE` или `kneepoint demo`.</translation>
    </message>
    <message>
        <source>Generates the load of one stage for Kneepoint, which starts it. Reads its configuration on standard input and writes frames as JSON lines.</source>
        <translation>Создаёт нагрузку одного этапа для Kneepoint, который его и запускает. Читает конфигурацию со стандартного ввода и пишет кадры строками JSON.</translation>
    </message>
    <message>
        <source>holds %1 and degrades at %2</source>
        <translation>выдерживает: %1, деградирует: %2</translation>
    </message>
    <message>
        <source>is degraded already at %1</source>
        <translation>деградирует с самого начала (%1)</translation>
    </message>
    <message>
        <source>holds at least %1</source>
        <translation>выдерживает как минимум: %1</translation>
    </message>
    <message>
        <source>The knee moved up.</source>
        <translation>Перегиб сместился вверх.</translation>
    </message>
    <message>
        <source>The knee may have moved up, but one stage is too little to be sure.</source>
        <translation>Возможно, перегиб сместился вверх, но по одному этапу судить нельзя.</translation>
    </message>
    <message>
        <source>The knee moved down.</source>
        <translation>Перегиб сместился вниз.</translation>
    </message>
    <message>
        <source>The knee may have moved down, but one stage is too little to be sure.</source>
        <translation>Возможно, перегиб сместился вниз, но по одному этапу судить нельзя.</translation>
    </message>
    <message>
        <source>The runs do not show that the knee moved.</source>
        <translation>Смещение перегиба не выявлено.</translation>
    </message>
    <message>
        <source>%1 and %2 have no workload in common whose level counts the same thing.</source>
        <translation>У прогонов %1 и %2 нет общей нагрузки, уровень которой означает одно и то же.</translation>
    </message>
    <message>
        <source>The runs come from different hosts, which alone may explain a difference.</source>
        <translation>Прогоны сделаны на разных хостах, и уже одно это может объяснить разницу.</translation>
    </message>
    <message>
        <source>The healthy stages all did about the same work (%1 to %2), so no line can be fitted. Add lower levels, or use the ratio model.</source>
        <translation>На всех нормальных этапах объём работы почти одинаков (от %1 до %2), поэтому прямую построить нельзя. Добавьте уровни пониже или выберите модель отношения.</translation>
    </message>
    <message>
        <source>CPU did not rise with the load. Check that the probe watches the right process.</source>
        <translation>Расход CPU не рос вместе с нагрузкой. Проверьте, за тем ли процессом следит датчик.</translation>
    </message>
    <message>
        <source>A stage used no CPU at all. Check that the probe watches the right process.</source>
        <translation>На одном из этапов расход CPU нулевой. Проверьте, за тем ли процессом следит датчик.</translation>
    </message>
    <message>
        <source>least squares</source>
        <translation>наименьшие квадраты</translation>
    </message>
    <message>
        <source>per-stage ratio</source>
        <translation>отношение по этапам</translation>
    </message>
    <message>
        <source>typed coefficients</source>
        <translation>свои коэффициенты</translation>
    </message>
    <message>
        <source>No stage measured both the work done and the target&apos;s CPU. Add a probe for the target, or type the coefficients.</source>
        <translation>Ни на одном этапе не измерены сразу и работа, и CPU цели. Добавьте датчик для цели или введите коэффициенты.</translation>
    </message>
    <message>
        <source>The model (%1) needs %2 healthy, trusted levels, and this run has %3. Add levels below the knee, or type the coefficients.</source>
        <translation>Модели (%1) нужно нормальных достоверных уровней: %2, а в этом прогоне их %3. Добавьте уровни ниже перегиба или введите коэффициенты.</translation>
    </message>
    <message>
        <source>%1 s into the run</source>
        <translation>через %1 с после начала прогона</translation>
    </message>
    <message>
        <source>%1 s after `%2`</source>
        <translation>через %1 с после `%2`</translation>
    </message>
    <message>
        <source>check `%1` failed: %2</source>
        <translation>проверка `%1` не пройдена: %2</translation>
    </message>
    <message>
        <source>check `%1` could not be made: %2</source>
        <translation>проверку `%1` не удалось выполнить: %2</translation>
    </message>
    <message>
        <source>The %1.</source>
        <translation>Внимание: %1.</translation>
    </message>
    <message>
        <source>`%1` began to fail %2</source>
        <translation>Сбои `%1` начались %2</translation>
    </message>
    <message>
        <source>Alert %1 fired %2</source>
        <translation>Оповещение %1 сработало %2</translation>
    </message>
    <message>
        <source>%1, and was not seen to recover.</source>
        <translation>%1; восстановление не зафиксировано.</translation>
    </message>
    <message>
        <source>%1, and was not seen to resolve.</source>
        <translation>%1; его снятие не зафиксировано.</translation>
    </message>
    <message>
        <source>%1, and recovered %2 s later.</source>
        <translation>%1 и прекратились спустя %2 с.</translation>
    </message>
    <message>
        <source>%1, and resolved %2 s later.</source>
        <translation>%1 и было снято спустя %2 с.</translation>
    </message>
    <message>
        <source>The evidence has %1 more.</source>
        <translation>В свидетельствах есть ещё %1.</translation>
    </message>
    <message>
        <source>The scalability model needs throughput at levels that count connections or users.</source>
        <translation>Модели масштабируемости нужна пропускная способность на уровнях, заданных числом соединений или пользователей.</translation>
    </message>
    <message>
        <source>the workloads&apos; own levels</source>
        <translation>собственные уровни нагрузок</translation>
    </message>
    <message>
        <source>the workload&apos;s own level</source>
        <translation>собственный уровень нагрузки</translation>
    </message>
    <message>
        <source>%1 for each workload</source>
        <translation>%1 на каждую нагрузку</translation>
    </message>
    <message>
        <source>, </source>
        <translation>, </translation>
    </message>
    <message>
        <source>No stage can be trusted, so there is no conclusion.</source>
        <translation>Достоверных этапов нет, поэтому вывод сделать нельзя.</translation>
    </message>
    <message>
        <source>Nothing was measured that could show degradation.</source>
        <translation>Не измерено ничего, что могло бы показать деградацию.</translation>
    </message>
    <message>
        <source>Observed at %1 only; one level cannot show a knee.</source>
        <translation>Измерена только одна точка (%1); по одному уровню перегиб не найти.</translation>
    </message>
    <message>
        <source>No degradation up to %1; capacity is at least that.</source>
        <translation>Деградации нет. Система выдерживает как минимум: %1.</translation>
    </message>
    <message>
        <source>Only one stage showed the degradation. Repeat it, or add a higher level, to confirm it.</source>
        <translation>Перегиб определён по одному этапу. Подтвердить его может повтор или более высокий уровень.</translation>
    </message>
    <message>
        <source>Even the lowest level shows %1.</source>
        <translation>Уже на низшем уровне: %1.</translation>
    </message>
    <message>
        <source>Timed actions ran during the load, so these figures do not show the target&apos;s steady capacity.</source>
        <translation>Под нагрузкой выполнялись действия, поэтому показатели описывают учение, а не устойчивую производительность.</translation>
    </message>
    <message>
        <source>%1 stopped during the run, and is missing from the figures for as long as it was down.</source>
        <translation>%1: остановка во время прогона; за время простоя его данные в показатели не вошли.</translation>
    </message>
    <message>
        <source>%1 restarted during the run.</source>
        <translation>%1: перезапуск во время прогона.</translation>
    </message>
    <message>
        <source>A process of %1 was killed for lack of memory.</source>
        <translation>Процесс в %1 принудительно завершён из-за нехватки памяти.</translation>
    </message>
    <message>
        <source>%1, at level %2: %3</source>
        <translation>%1, уровень %2: %3</translation>
    </message>
    <message>
        <source>A replica of `%1` did not always answer at level %2, so its counters may be short.</source>
        <translation>Реплика `%1` не всегда отвечала на уровне %2, поэтому её счётчики могут быть занижены.</translation>
    </message>
    <message>
        <source>LiveKit counts in batches of 5 s, so the rates of `%1` may be far off. Use a warm-up of 5 s or more, and a duration that is a multiple of 5 s.</source>
        <translation>LiveKit обновляет счётчики раз в 5 с, поэтому скорости `%1` могут быть сильно искажены. Задайте прогрев от 5 с и длительность, кратную 5 с.</translation>
    </message>
    <message>
        <source>Steal time reached %1 cores, which can add milliseconds to latencies.</source>
        <translation>Steal time достигал %1 (в ядрах), что может добавить к задержкам миллисекунды.</translation>
    </message>
    <message>
        <source>The generator shared the target&apos;s machine. Without a probe of the target&apos;s CPU, other programs&apos; CPU cannot be told from it.</source>
        <translation>Генератор работал на одной машине с целью. Без датчика CPU цели расход CPU других программ не отличить от расхода цели.</translation>
    </message>
    <message>
        <source>The generator shared the target&apos;s machine.</source>
        <translation>Генератор работал на одной машине с целью.</translation>
    </message>
    <message>
        <source>No stage was measured.</source>
        <translation>Ни один этап не измерен.</translation>
    </message>
    <message>
        <source>What lk calls loss is the frames that it discarded, not lost packets, and it can miss lost audio altogether. Its figures cover joining and warm-up too, and it measures no latency.</source>
        <translation>Потерями lk называет отброшенные им кадры, а не потерянные пакеты, и потерю звука может вовсе не заметить. Его показатели включают подключение и прогрев, а задержку он не измеряет.</translation>
    </message>
    <message>
        <source>%1 was not measured</source>
        <translation>%1: не измерено</translation>
    </message>
    <message>
        <source>%1 is %2, below the limit of %3 (baseline %4)</source>
        <translation>%1 — %2, ниже лимита %3 (эталон: %4)</translation>
    </message>
    <message>
        <source>%1 is %2, above the limit of %3 (baseline %4)</source>
        <translation>%1 — %2, выше лимита %3 (эталон: %4)</translation>
    </message>
    <message>
        <source>the run&apos;s level counts something else: %1</source>
        <translation>уровень прогона задан в других единицах: %1</translation>
    </message>
    <message>
        <source>the baseline&apos;s stage is not trusted (%1)</source>
        <translation>этап эталона недостоверен (%1)</translation>
    </message>
    <message>
        <source>the stage is not trusted (%1)</source>
        <translation>этап недостоверен (%1)</translation>
    </message>
    <message>
        <source>the baseline has no figure here that these limits gate</source>
        <translation>у эталона здесь нет показателей, к которым применимы эти лимиты</translation>
    </message>
    <message>
        <source>the knee of %1</source>
        <translation>перегиб нагрузки %1</translation>
    </message>
    <message>
        <source>the baseline holds %1, and the run does not</source>
        <translation>эталон выдерживает нагрузку (%1), а прогон — нет</translation>
    </message>
    <message>
        <source>the baseline</source>
        <translation>эталон</translation>
    </message>
    <message>
        <source>it has no stages</source>
        <translation>в нём нет этапов</translation>
    </message>
    <message>
        <source>the run</source>
        <translation>прогон</translation>
    </message>
    <message>
        <source>its status is %1</source>
        <translation>его статус — %1</translation>
    </message>
    <message numerus="yes">
        <source>Passed: %n row(s) within the limits.</source>
        <translation>
            <numerusform>Пройден: %n строка в пределах лимитов.</numerusform>
            <numerusform>Пройден: %n строки в пределах лимитов.</numerusform>
            <numerusform>Пройден: %n строк в пределах лимитов.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Failed: %1 of %n row(s). First, %2: %3.</source>
        <translation>
            <numerusform>Не пройден: нарушения в %1 из %n строки. Первое — %2: %3.</numerusform>
            <numerusform>Не пройден: нарушения в %1 из %n строк. Первое — %2: %3.</numerusform>
            <numerusform>Не пройден: нарушения в %1 из %n строк. Первое — %2: %3.</numerusform>
        </translation>
    </message>
    <message>
        <source>the run skipped this optional workload</source>
        <translation>в прогоне эта необязательная нагрузка пропущена</translation>
    </message>
    <message>
        <source>the run has no such row</source>
        <translation>в прогоне нет такой строки</translation>
    </message>
    <message numerus="yes">
        <source>The baseline lacks %n row(s) of the run, such as %1, so the gate did not check that.</source>
        <translation>
            <numerusform>Для %n строки прогона (например, %1) нет эталона, контроль не выполнялся.</numerusform>
            <numerusform>Для %n строк прогона (например, %1) нет эталона, контроль не выполнялся.</numerusform>
            <numerusform>Для %n строк прогона (например, %1) нет эталона, контроль не выполнялся.</numerusform>
        </translation>
    </message>
    <message>
        <source>set (value not kept)</source>
        <translation>задано (значение не хранится)</translation>
    </message>
    <message>
        <source>CPU, of its quota (cores)</source>
        <translation>CPU, из квоты (ядра)</translation>
    </message>
    <message>
        <source>Throttled periods (%)</source>
        <translation>Периоды троттлинга (%)</translation>
    </message>
    <message>
        <source>Memory, of its limit (MiB)</source>
        <translation>Память, из лимита (МиБ)</translation>
    </message>
    <message>
        <source>Processes and threads</source>
        <translation>Процессы и потоки</translation>
    </message>
    <message>
        <source>Open files</source>
        <translation>Открытые файлы</translation>
    </message>
    <message>
        <source>Database connections</source>
        <translation>Соединения с БД</translation>
    </message>
    <message>
        <source>Active sessions that wait for a lock</source>
        <translation>Активные сеансы в ожидании блокировки</translation>
    </message>
    <message>
        <source>Busiest load worker (%)</source>
        <translation>Самый занятый воркер (%)</translation>
    </message>
    <message>
        <source>A layout is all, speaker, a grid such as 5x5, or a number of tiles; not `%1`.</source>
        <translation>Раскладка — это all, speaker, сетка (например, 5x5) или число плиток, а не `%1`.</translation>
    </message>
    <message>
        <source>The search did not settle in %1 stages.</source>
        <translation>Поиск не сошёлся за отведённое число этапов (%1).</translation>
    </message>
    <message>
        <source>The search could not go on: no stage at %1 could be trusted.</source>
        <translation>Поиск нельзя продолжить: на уровне (%1) нет ни одного достоверного этапа.</translation>
    </message>
    <message>
        <source>Typed coefficients need a base of zero or more and a cost per unit above zero.</source>
        <translation>В своих коэффициентах база должна быть не меньше нуля, а расход на единицу — больше нуля.</translation>
    </message>
    <message>
        <source>The demand must be above zero.</source>
        <translation>Потребность должна быть больше нуля.</translation>
    </message>
    <message>
        <source>No workload named `%1` ran on its own; %2</source>
        <translation>Нагрузка `%1` не запускалась отдельно; %2</translation>
    </message>
    <message>
        <source>The run has no stages.</source>
        <translation>В прогоне нет этапов.</translation>
    </message>
    <message>
        <source>The workloads ran one after another, so choose one to size: %1.</source>
        <translation>Нагрузки шли по очереди, выберите одну для подбора: %1.</translation>
    </message>
    <message>
        <source>Different kinds of work grew together, and they cannot be added up. Hold one workload at a fixed `level`, or set `each_workload`.</source>
        <translation>Разные виды работы росли одновременно, а складывать их нельзя. Зафиксируйте `level` одной из нагрузок или задайте `each_workload`.</translation>
    </message>
    <message>
        <source>A room size applies to media, and this run measured %1.</source>
        <translation>Размер комнаты применим только к медиа, а этот прогон измерял другое (число %1).</translation>
    </message>
    <message>
        <source>Bandwidth counts bodies and payloads. Headers and encryption come on top.</source>
        <translation>В трафике учтены тела и полезные данные. Заголовки и шифрование добавятся сверху.</translation>
    </message>
    <message>
        <source>Bandwidth was not checked: it was not measured.</source>
        <translation>Трафик не проверен: он не измерялся.</translation>
    </message>
    <message>
        <source>Ports were not checked: that needs a room size.</source>
        <translation>Порты не проверены: для этого нужен размер комнаты.</translation>
    </message>
    <message>
        <source>Within its present quota of %1 cores, at up to %2 % of it, the target carries %3 %4.</source>
        <translation>При нынешней квоте (ядер: %1) и её загрузке до %2 % цель выдерживает до %3 %4.</translation>
    </message>
    <message>
        <source>At the knee it used only %1 % of that quota, so more cores may not carry it further.</source>
        <translation>На перегибе она использовала лишь %1 % этой квоты, поэтому дополнительные ядра могут не помочь.</translation>
    </message>
    <message>
        <source>Rows beyond the knee assume that CPU caused it and that the target can use more cores. Measure on such a machine before buying it.</source>
        <translation>Строки за перегибом предполагают, что он вызван CPU и что цель способна занять больше ядер. Перед покупкой такой машины проведите на ней измерения.</translation>
    </message>
    <message>
        <source>Rows beyond the measured range assume that cost stays linear and that the target can use every core. A knee may come first.</source>
        <translation>Строки за пределами измеренного диапазона предполагают, что расход остаётся линейным, а цель способна занять все ядра. Перегиб может наступить раньше.</translation>
    </message>
    <message>
        <source>A straight line fits these stages poorly (R² %1).</source>
        <translation>Прямая плохо описывает эти этапы (R² %1).</translation>
    </message>
    <message>
        <source>The choice of model matters: the per-stage ratio puts the cost at %1 cores a unit, not %2.</source>
        <translation>Выбор модели важен: по отношению на этапах расход ядер на единицу равен %1, а не %2.</translation>
    </message>
    <message>
        <source>CPU is the sum of the probes %1.</source>
        <translation>CPU — сумма по датчикам %1.</translation>
    </message>
    <message>
        <source>Workloads held at a fixed level are part of the base cost.</source>
        <translation>Нагрузки с фиксированным уровнем входят в базовый расход.</translation>
    </message>
    <message>
        <source>Each person sends one track, as in the run.</source>
        <translation>Каждый участник отправляет один трек, как в прогоне.</translation>
    </message>
    <message>
        <source>A core here means a core of the tested host: %1.</source>
        <translation>Под ядром здесь понимается ядро этого хоста: %1.</translation>
    </message>
    <message>
        <source>A machine&apos;s cores must be above 0 and at most 100,000.</source>
        <translation>Число ядер машины должно быть больше 0 и не больше 100 000.</translation>
    </message>
    <message>
        <source>A machine&apos;s reserved share must be from 0 to under 100 %.</source>
        <translation>Резерв машины должен быть не меньше 0 и меньше 100 %.</translation>
    </message>
    <message>
        <source>A machine&apos;s memory, bandwidth and ports must be above zero, and its price not below.</source>
        <translation>Память, скорость сети и число портов машины должны быть больше нуля, а цена — не меньше нуля.</translation>
    </message>
    <message>
        <source>The run has no probe `%1`; %2</source>
        <translation>В прогоне нет датчика `%1`; %2</translation>
    </message>
    <message>
        <source>Memory went from %1 to %2 MiB and has levelled off.</source>
        <translation>Память изменилась с %1 до %2 МиБ и стабилизировалась.</translation>
    </message>
    <message>
        <source>Memory went from %1 to %2 MiB, with no plateau yet.</source>
        <translation>Память изменилась с %1 до %2 МиБ и на плато пока не вышла.</translation>
    </message>
    <message>
        <source>%1 after the load it was %2 MiB.</source>
        <translation>Через %1 после нагрузки было занято %2 МиБ.</translation>
    </message>
    <message>
        <source>%1 after the load it was %2 MiB: mostly released.</source>
        <translation>Через %1 после нагрузки было занято %2 МиБ: прирост в основном освобождён.</translation>
    </message>
    <message>
        <source>%1 after the load it was %2 MiB: much of it kept.</source>
        <translation>Через %1 после нагрузки было занято %2 МиБ: значительная часть прироста не освобождена.</translation>
    </message>
    <message>
        <source>This neither shows a leak nor rules one out. A longer stage would tell.</source>
        <translation>Утечка не доказана и не исключена; ответ дал бы более долгий этап.</translation>
    </message>
    <message>
        <source>no throughput at all</source>
        <translation>нулевая пропускная способность</translation>
    </message>
    <message>
        <source>%1, up from %2</source>
        <translation>%1 (было %2)</translation>
    </message>
    <message>
        <source>throughput goes only from %1 to %2 a second</source>
        <translation>пропускная способность меняется лишь с %1 до %2 в секунду</translation>
    </message>
    <message>
        <source>%1 while latency goes from %2 to %3 ms</source>
        <translation>%1, а задержка — с %2 до %3 мс</translation>
    </message>
    <message>
        <source>other processes used %1 of the %2 cores%3</source>
        <translation>другие процессы занимали %1 из %2 ядер%3</translation>
    </message>
    <message>
        <source>Stop them and rerun the stage. If they are part of the target, add a probe for them.</source>
        <translation>Остановите их и повторите этап. Если они входят в целевую систему, добавьте для них датчик.</translation>
    </message>
    <message>
        <source>the hypervisor withheld %1 of the %2 cores (steal time)</source>
        <translation>гипервизор отнял %1 из %2 ядер (steal time)</translation>
    </message>
    <message>
        <source>Rerun the stage, on a machine with dedicated cores if it recurs.</source>
        <translation>Повторите этап; если это случится снова — на машине с выделенными ядрами.</translation>
    </message>
    <message>
        <source>Raise `workers` if cores are free, or give the generator a machine of its own.</source>
        <translation>Увеличьте `workers`, если есть свободные ядра, или выделите генератору отдельную машину.</translation>
    </message>
    <message>
        <source>a worker of `%1` was running or waiting for a core %2 % of the time</source>
        <translation>воркер `%1` работал или ждал ядра %2 % времени</translation>
    </message>
    <message>
        <source>a worker of `%1` ran %2 ms late (p99)</source>
        <translation>воркер `%1` отставал на %2 мс (p99)</translation>
    </message>
    <message>
        <source>`%1` dropped %2 packets in its own sockets</source>
        <translation>нагрузка `%1` теряла пакеты в собственных сокетах (всего %2)</translation>
    </message>
    <message>
        <source>Raise `net.core.rmem_max` or `workers`.</source>
        <translation>Увеличьте `net.core.rmem_max` или `workers`.</translation>
    </message>
    <message>
        <source>%1 % of the requests of `%2` waited for a connection, although the target still answered in %3 ms</source>
        <translation>%1 % запросов `%2` ждали соединения, хотя цель по-прежнему отвечала за %3 мс</translation>
    </message>
    <message>
        <source>Raise `%1`.</source>
        <translation>Увеличьте `%1`.</translation>
    </message>
    <message>
        <source>the users of `%1` spent %2 % of their time in think time, so the pauses set the throughput and the target did not</source>
        <translation>пользователи `%1` провели %2 % времени в паузах, поэтому пропускную способность задавали паузы, а не цель</translation>
    </message>
    <message>
        <source>To find where it saturates, shorten the think time or add users.</source>
        <translation>Чтобы найти точку насыщения, сократите время раздумий или добавьте пользователей.</translation>
    </message>
    <message>
        <source>contaminated</source>
        <translation>с помехами</translation>
    </message>
    <message>
        <source>generator-bound</source>
        <translation>упёрся в генератор</translation>
    </message>
    <message>
        <source>paced</source>
        <translation>задан паузами</translation>
    </message>
    <message>
        <source>incomplete</source>
        <translation>неполный</translation>
    </message>
    <message>
        <source>the imported table marks it %1</source>
        <translation>в импортированной таблице стоит пометка «%1»</translation>
    </message>
    <message>
        <source>only %1 of %2 were measured</source>
        <translation>измерено только %1 из %2</translation>
    </message>
    <message>
        <source>the stage did not run to its end</source>
        <translation>этап не доведён до конца</translation>
    </message>
    <message>
        <source>Rerun the stage.</source>
        <translation>Повторите этап.</translation>
    </message>
    <message>
        <source>Fix the check and rerun the stage.</source>
        <translation>Исправьте проверку и повторите этап.</translation>
    </message>
    <message>
        <source>k6 cut about %1 iterations of `%2` short, and does not tell what they were waiting for</source>
        <translation>k6 прервал итерации `%2` (примерно %1) и не сообщает, чего они ждали</translation>
    </message>
    <message>
        <source>Make `finish_within` longer than an iteration with its timeouts, and teardown quick.</source>
        <translation>Задайте `finish_within` больше длительности итерации с её тайм-аутами и сделайте teardown быстрым.</translation>
    </message>
    <message>
        <source>The scalability model needs trusted throughput at %1 levels; there are %2.</source>
        <translation>Модели масштабируемости нужно уровней с достоверной пропускной способностью: %1, а есть %2.</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>`%1` failed %2 % of the time: %3</source>
        <translation>сбои `%1` в %2 % случаев: %3</translation>
    </message>
    <message>
        <source>the check `%1` failed</source>
        <translation>проверка `%1` не пройдена</translation>
    </message>
    <message>
        <source>replies with status %1</source>
        <translation>ответы со статусом %1</translation>
    </message>
    <message>
        <source>replies without the expected text</source>
        <translation>ответы без ожидаемого текста</translation>
    </message>
    <message>
        <source>%1 of %2 clients connected</source>
        <translation>подключилось клиентов: %1 из %2</translation>
    </message>
    <message>
        <source>%1 % of requests waited for one of `%2`</source>
        <translation>%1 % запросов ждали из-за лимита `%2`</translation>
    </message>
    <message>
        <source>%1 of %2 tracks arrived</source>
        <translation>получено треков: %1 из %2</translation>
    </message>
    <message>
        <source>ok</source>
        <translation>норма</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>деградация</translation>
    </message>
    <message>
        <source>invalid</source>
        <translation>недостоверен</translation>
    </message>
    <message>
        <source>observed</source>
        <translation>без оценки</translation>
    </message>
    <message>
        <source>%1 could not be measured</source>
        <translation>не удалось измерить показатель «%1»</translation>
    </message>
    <message>
        <source>%1 (limit %2)</source>
        <translation>%1 (лимит %2)</translation>
    </message>
    <message>
        <source>Type an address such as http://127.0.0.1:8080/api/health or ws://127.0.0.1:4000/socket.</source>
        <translation>Введите адрес, например http://127.0.0.1:8080/api/health или ws://127.0.0.1:4000/socket.</translation>
    </message>
    <message>
        <source>This address holds a credential, which would be stored. Use “From curl or HAR…” instead.</source>
        <translation>В адресе есть учётные данные, и они были бы сохранены. Воспользуйтесь кнопкой «Из curl или HAR…».</translation>
    </message>
    <message>
        <source>Media relay demo</source>
        <translation>Демо: ретранслятор</translation>
    </message>
    <message>
        <source>Growing rooms of RTP through the bundled relay.</source>
        <translation>Растущие RTP-комнаты на встроенном ретрансляторе.</translation>
    </message>
    <message>
        <source>HTTP API demo</source>
        <translation>Демо: HTTP API</translation>
    </message>
    <message>
        <source>A rising request rate against the bundled API.</source>
        <translation>Растущая частота запросов к встроенному API.</translation>
    </message>
    <message>
        <source>HTTP by connections</source>
        <translation>HTTP по соединениям</translation>
    </message>
    <message>
        <source>Where does more concurrency stop paying?</source>
        <translation>Когда рост параллелизма перестаёт помогать?</translation>
    </message>
    <message>
        <source>HTTP capacity search</source>
        <translation>Поиск предела HTTP</translation>
    </message>
    <message>
        <source>The highest rate that keeps within your limits.</source>
        <translation>Наибольшая частота в рамках ваших лимитов.</translation>
    </message>
    <message>
        <source>HTTP API study</source>
        <translation>Анализ HTTP API</translation>
    </message>
    <message>
        <source>Each endpoint in turn, and one only with its key.</source>
        <translation>Эндпоинты по очереди, один — только с ключом.</translation>
    </message>
    <message>
        <source>User journeys</source>
        <translation>Сценарии</translation>
    </message>
    <message>
        <source>Log in with a token, then a weighted mix.</source>
        <translation>Вход по токену, затем смесь по весам.</translation>
    </message>
    <message>
        <source>Server-sent events</source>
        <translation>Server-sent events</translation>
    </message>
    <message>
        <source>Held streams, with checks for leaks.</source>
        <translation>Долгие потоки с проверками на утечки.</translation>
    </message>
    <message>
        <source>WebSocket</source>
        <translation>WebSocket</translation>
    </message>
    <message>
        <source>More and more clients that send and wait.</source>
        <translation>Всё больше клиентов шлют и ждут ответа.</translation>
    </message>
    <message>
        <source>Phoenix study</source>
        <translation>Анализ Phoenix</translation>
    </message>
    <message>
        <source>Pages, channels and LiveView users together.</source>
        <translation>Страницы, каналы и LiveView одновременно.</translation>
    </message>
    <message>
        <source>k6 script</source>
        <translation>Скрипт k6</translation>
    </message>
    <message>
        <source>A script that you already have, in stages.</source>
        <translation>Ваш готовый скрипт, по этапам.</translation>
    </message>
    <message>
        <source>Your own program</source>
        <translation>Своя программа</translation>
    </message>
    <message>
        <source>A load worker in a page of Python.</source>
        <translation>Воркер нагрузки: одна страница на Python.</translation>
    </message>
    <message>
        <source>LiveKit SFU study</source>
        <translation>Анализ LiveKit SFU</translation>
    </message>
    <message>
        <source>Rooms from 5×5 to 30×30, with live loss and latency.</source>
        <translation>Комнаты от 5×5 до 30×30, потери и задержка вживую.</translation>
    </message>
    <message>
        <source>LiveKit with lk</source>
        <translation>LiveKit через lk</translation>
    </message>
    <message>
        <source>The same study, driven by LiveKit&apos;s own load tester.</source>
        <translation>Тот же анализ штатным тестером LiveKit.</translation>
    </message>
    <message>
        <source>Many meetings</source>
        <translation>Много встреч</translation>
    </message>
    <message>
        <source>Janus videoroom</source>
        <translation>Janus videoroom</translation>
    </message>
    <message>
        <source>Growing rooms of simulcast video through Janus.</source>
        <translation>Растущие комнаты с simulcast-видео через Janus.</translation>
    </message>
    <message>
        <source>When</source>
        <translation>Когда</translation>
    </message>
    <message>
        <source>A check that fails before the load ends the run. A before_run check comes before the hook of that name, and an after_run check comes after its hook.</source>
        <translation>Проверка, не пройденная до нагрузки, завершает прогон. before_run выполняется перед одноимённым хуком, after_run — после своего.</translation>
    </message>
    <message>
        <source>the command printed nothing; if the log is that quiet, set `may_be_empty`</source>
        <translation>команда ничего не вывела; если журнал и правда бывает пуст, задайте `may_be_empty`</translation>
    </message>
    <message>
        <source>%1 of the %2 lines logged during the run match</source>
        <translation>совпало строк журнала за время прогона: %1 из %2</translation>
    </message>
    <message>
        <source>it was stopped</source>
        <translation>выполнение остановлено</translation>
    </message>
    <message>
        <source>%1 is not a file that can be read</source>
        <translation>%1 не является файлом, доступным для чтения</translation>
    </message>
    <message>
        <source>give either `file` or `command`</source>
        <translation>укажите либо `file`, либо `command`</translation>
    </message>
    <message>
        <source>the regular expression is not valid (%1)</source>
        <translation>неверное регулярное выражение (%1)</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>Шаблон</translation>
    </message>
    <message>
        <source>A regular expression that no line may match.</source>
        <translation>Регулярное выражение, с которым не должна совпасть ни одна строка.</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Файл</translation>
    </message>
    <message>
        <source>Only what is added during the run is searched.</source>
        <translation>Поиск идёт только по добавленному за время прогона.</translation>
    </message>
    <message>
        <source>Instead of a file: a shell command that prints the log since $KNEEPOINT_STARTED.</source>
        <translation>Вместо файла: команда оболочки, выводящая журнал с момента $KNEEPOINT_STARTED.</translation>
    </message>
    <message>
        <source>Ignore</source>
        <translation>Пропускать</translation>
    </message>
    <message>
        <source>Lines that also match this do not count.</source>
        <translation>Строки, совпавшие и с этим выражением, не учитываются.</translation>
    </message>
    <message>
        <source>May be empty</source>
        <translation>Может быть пустым</translation>
    </message>
    <message>
        <source>Lets a command that prints nothing pass.</source>
        <translation>Проверка пройдёт, даже если команда ничего не вывела.</translation>
    </message>
    <message>
        <source>A log has no such line</source>
        <translation>В журнале нет такой строки</translation>
    </message>
    <message>
        <source>the queries gave %1 and %2 rows</source>
        <translation>запросы вернули разное число строк: %1 и %2</translation>
    </message>
    <message>
        <source>neither query gave a row, which shows nothing</source>
        <translation>оба запроса не вернули строк, а это ничего не доказывает</translation>
    </message>
    <message numerus="yes">
        <source>both gave the same %n row(s)</source>
        <translation>
            <numerusform>результаты совпали: %n строка</numerusform>
            <numerusform>результаты совпали: %n строки</numerusform>
            <numerusform>результаты совпали: %n строк</numerusform>
        </translation>
    </message>
    <message>
        <source>of %1 rows, the first that differs is number %2</source>
        <translation>строк: %1, первое различие — в строке %2</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 по %2</translation>
    </message>
    <message>
        <source>%1, in %2 ms</source>
        <translation>%1, за %2 мс</translation>
    </message>
    <message>
        <source>%1 is not used: %2</source>
        <translation>индекс %1 не используется: %2</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>Запрос</translation>
    </message>
    <message>
        <source>Other query</source>
        <translation>Второй запрос</translation>
    </message>
    <message>
        <source>In the same order</source>
        <translation>В том же порядке</translation>
    </message>
    <message>
        <source>Two queries give the same rows</source>
        <translation>Два запроса дают одинаковые строки</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>Индекс</translation>
    </message>
    <message>
        <source>A query uses an index</source>
        <translation>Запрос использует индекс</translation>
    </message>
    <message>
        <source>probe `%1` gave no `%2`</source>
        <translation>датчик `%1` не выдал `%2`</translation>
    </message>
    <message>
        <source>Probe</source>
        <translation>Датчик</translation>
    </message>
    <message>
        <source>The probe whose database or series is meant.</source>
        <translation>Датчик, чья база данных или ряд имеется в виду.</translation>
    </message>
    <message>
        <source>One statement, run in a read-only transaction.</source>
        <translation>Один SQL-запрос; выполняется в транзакции только для чтения.</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Команда</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>Ряд</translation>
    </message>
    <message>
        <source>Instead of a query: what the probe reads.</source>
        <translation>Вместо запроса: то, что считывает датчик.</translation>
    </message>
    <message>
        <source>Instead of a probe: a shell command that prints the value.</source>
        <translation>Вместо датчика: команда оболочки, выводящая значение.</translation>
    </message>
    <message>
        <source>give one of `query`, `series` and `command`</source>
        <translation>укажите что-то одно: `query`, `series` или `command`</translation>
    </message>
    <message>
        <source>a `query` or a `series` needs a `probe`, and a `command` takes none</source>
        <translation>для `query` и `series` нужен `probe`, а с `command` он не указывается</translation>
    </message>
    <message>
        <source>the command printed more than %1 KiB</source>
        <translation>команда вывела больше %1 КиБ</translation>
    </message>
    <message>
        <source>the query must give one value that is not null</source>
        <translation>запрос должен вернуть одно значение, отличное от null</translation>
    </message>
    <message>
        <source>the command could not be started (%1)</source>
        <translation>не удалось запустить команду (%1)</translation>
    </message>
    <message>
        <source>the command did not end within %1</source>
        <translation>команда не завершилась за %1</translation>
    </message>
    <message>
        <source>the command failed with status %1. %2</source>
        <translation>команда завершилась с кодом %1. %2</translation>
    </message>
    <message>
        <source>it is %1</source>
        <translation>значение — %1</translation>
    </message>
    <message>
        <source>it is `%1`, not `%2`</source>
        <translation>значение — `%1`, а не `%2`</translation>
    </message>
    <message>
        <source>the command succeeded</source>
        <translation>команда выполнена успешно</translation>
    </message>
    <message>
        <source>the value is empty</source>
        <translation>значение пусто</translation>
    </message>
    <message>
        <source>it was %1 before the run, and %2 after it</source>
        <translation>до прогона было %1, после — %2</translation>
    </message>
    <message>
        <source>the probe counted no tables</source>
        <translation>датчик не подсчитал ни одной таблицы</translation>
    </message>
    <message>
        <source>%1 was not counted both before and after the run</source>
        <translation>для %1 нет подсчёта до или после прогона</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3 rows</source>
        <translation>число строк в %1 изменилось с %2 до %3</translation>
    </message>
    <message numerus="yes">
        <source>the counts of %n table(s) are as they were</source>
        <translation>
            <numerusform>число строк в %n таблице не изменилось</numerusform>
            <numerusform>число строк в %n таблицах не изменилось</numerusform>
            <numerusform>число строк в %n таблицах не изменилось</numerusform>
        </translation>
    </message>
    <message>
        <source>`%1` began no journey</source>
        <translation>нагрузка `%1` не начала ни одного сценария</translation>
    </message>
    <message>
        <source>%1 rows were written for %2 completed journeys</source>
        <translation>записано строк: %1, завершено сценариев: %2</translation>
    </message>
    <message>
        <source>%1, and %2 that failed or were cut short</source>
        <translation>%1, со сбоем или прервано: %2</translation>
    </message>
    <message>
        <source>the value is not a number</source>
        <translation>значение не является числом</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>Ожидается</translation>
    </message>
    <message>
        <source>Without it, a command only has to succeed.</source>
        <translation>Если не задано, команде достаточно завершиться успешно.</translation>
    </message>
    <message>
        <source>give the value to `expect`</source>
        <translation>укажите значение в `expect`</translation>
    </message>
    <message>
        <source>A value is as expected</source>
        <translation>Значение равно ожидаемому</translation>
    </message>
    <message>
        <source>Counts are as they were</source>
        <translation>Количества не изменились</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>Нагрузка</translation>
    </message>
    <message>
        <source>Rows for each journey</source>
        <translation>Строк на сценарий</translation>
    </message>
    <message>
        <source>Rows written equal journeys completed</source>
        <translation>Записано строк по числу завершённых сценариев</translation>
    </message>
    <message>
        <source>line %1: a quote is never closed</source>
        <translation>строка %1: не закрыта кавычка</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>Не удалось прочитать %1: %2.</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 MiB.</source>
        <translation>Размер %1 превышает лимит в %2 МиБ.</translation>
    </message>
    <message>
        <source>%1 is not UTF-8 text. Save it as UTF-8.</source>
        <translation>%1 — не текст в UTF-8. Сохраните файл в UTF-8.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>Не удалось записать %1: %2.</translation>
    </message>
    <message numerus="yes">
        <source>%n connection(s)</source>
        <translation>
            <numerusform>%n соединение</numerusform>
            <numerusform>%n соединения</numerusform>
            <numerusform>%n соединений</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n request(s)/s</source>
        <translation>
            <numerusform>%n запрос/с</numerusform>
            <numerusform>%n запроса/с</numerusform>
            <numerusform>%n запросов/с</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n client(s)</source>
        <translation>
            <numerusform>%n клиент</numerusform>
            <numerusform>%n клиента</numerusform>
            <numerusform>%n клиентов</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n user(s)</source>
        <translation>
            <numerusform>%n пользователь</numerusform>
            <numerusform>%n пользователя</numerusform>
            <numerusform>%n пользователей</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n journey(s)/s</source>
        <translation>
            <numerusform>%n сценарий/с</numerusform>
            <numerusform>%n сценария/с</numerusform>
            <numerusform>%n сценариев/с</numerusform>
        </translation>
    </message>
    <message>
        <source>level %1</source>
        <translation>уровень %1</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>Соединения</translation>
    </message>
    <message>
        <source>Offered requests/s</source>
        <translation>Подано запросов/с</translation>
    </message>
    <message>
        <source>Publishers = subscribers</source>
        <translation>Издатели = подписчики</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>Клиенты</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>Пользователи</translation>
    </message>
    <message>
        <source>Offered journeys/s</source>
        <translation>Подано сценариев/с</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>Уровень</translation>
    </message>
    <message>
        <source>requests/s</source>
        <translation>запросов/с</translation>
    </message>
    <message>
        <source>tracks</source>
        <translation>треков</translation>
    </message>
    <message>
        <source>levels</source>
        <translation>уровней</translation>
    </message>
    <message>
        <source>open connections</source>
        <translation>открытых соединений</translation>
    </message>
    <message>
        <source>units</source>
        <translation>единиц</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 мс</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 с</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 ч</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 мин</translation>
    </message>
    <message>
        <source>run %1 did not finish with results, so it cannot be a baseline</source>
        <translation>прогон %1 не завершился с результатами, поэтому не может быть эталоном</translation>
    </message>
    <message>
        <source>%1 is not trusted (%2); rerun it first</source>
        <translation>этап «%1» недостоверен (%2); сначала повторите его</translation>
    </message>
    <message>
        <source>the run has several workloads, and the table has no `workload` column</source>
        <translation>в прогоне несколько нагрузок, а в таблице нет столбца `workload`</translation>
    </message>
    <message>
        <source>it is not a Markdown document in UTF-8</source>
        <translation>это не документ Markdown в UTF-8</translation>
    </message>
    <message>
        <source>%1 was left as it is: %2</source>
        <translation>Файл %1 не изменён: %2</translation>
    </message>
    <message>
        <source>%1 ± %2</source>
        <translation>%1 ± %2</translation>
    </message>
    <message>
        <source>not trusted</source>
        <translation>недостоверно</translation>
    </message>
    <message>
        <source>in one run only</source>
        <translation>только в одном прогоне</translation>
    </message>
    <message>
        <source>noise unknown</source>
        <translation>шум неизвестен</translation>
    </message>
    <message>
        <source>no clear difference</source>
        <translation>явной разницы нет</translation>
    </message>
    <message>
        <source>higher</source>
        <translation>выше</translation>
    </message>
    <message>
        <source>lower</source>
        <translation>ниже</translation>
    </message>
    <message>
        <source>Run</source>
        <comment>a noun</comment>
        <translation>Прогон</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>Показатель</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>Этот прогон</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Разница</translation>
    </message>
    <message>
        <source>Difference (%)</source>
        <translation>Разница (%)</translation>
    </message>
    <message>
        <source>Conclusion</source>
        <translation>Оценка</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>Параметр</translation>
    </message>
    <message>
        <source>the curl command has no address</source>
        <translation>в команде curl нет адреса</translation>
    </message>
    <message>
        <source>--%1 has no value, so the command is probably cut off</source>
        <translation>у --%1 нет значения: вероятно, команда обрезана</translation>
    </message>
    <message>
        <source>the curl command has more than one address; look for a missing quote</source>
        <translation>в команде curl больше одного адреса; проверьте, не пропущена ли кавычка</translation>
    </message>
    <message>
        <source>a part of the text is outside the curl command; look for a missing quote, or a missing \ at the end of a line</source>
        <translation>часть текста оказалась вне команды curl; проверьте, не пропущена ли кавычка или \ в конце строки</translation>
    </message>
    <message>
        <source>this is neither a curl command nor a HAR file. In the browser&apos;s network panel, choose Copy as cURL</source>
        <translation>это не команда curl и не файл HAR. На панели «Сеть» в браузере выберите «Копировать как cURL»</translation>
    </message>
    <message>
        <source>a request&apos;s body has more than %1 characters, which is too much for an experiment file</source>
        <translation>тело запроса длиннее %1 символов, а это слишком много для файла эксперимента</translation>
    </message>
    <message>
        <source>the recording has %1 requests, and a journey takes at most %2; record a shorter visit</source>
        <translation>запросов в записи: %1, а сценарий вмещает не более %2; запишите сеанс покороче</translation>
    </message>
    <message>
        <source>Ids are as they were recorded. Extract those that change, and give users `accounts` of their own.</source>
        <translation>Идентификаторы оставлены как в записи. Извлекайте те, что меняются, и дайте пользователям собственные `accounts`.</translation>
    </message>
    <message>
        <source>this JSON is not a HAR file: it has no `log.entries`</source>
        <translation>этот JSON — не файл HAR: в нём нет `log.entries`</translation>
    </message>
    <message>
        <source>this is not a whole HAR file (%1)</source>
        <translation>файл HAR неполон (%1)</translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n image(s), style(s) or script(s).</source>
        <translation>
            <numerusform>Пропущено: %n изображение, стиль или скрипт.</numerusform>
            <numerusform>Пропущено: %n изображения, стиля или скрипта.</numerusform>
            <numerusform>Пропущено: %n изображений, стилей или скриптов.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n socket(s) or stream(s). Add a step or a workload for each.</source>
        <translation>
            <numerusform>Пропущено: %n сокет или поток. Добавьте для каждого шаг или нагрузку.</numerusform>
            <numerusform>Пропущено: %n сокета или потока. Добавьте для каждого шаг или нагрузку.</numerusform>
            <numerusform>Пропущено: %n сокетов или потоков. Добавьте для каждого шаг или нагрузку.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n request(s) that failed or never reached a server.</source>
        <translation>
            <numerusform>Пропущено: %n запрос, неудачный или не дошедший до сервера.</numerusform>
            <numerusform>Пропущено: %n запроса, неудачных или не дошедших до сервера.</numerusform>
            <numerusform>Пропущено: %n запросов, неудачных или не дошедших до сервера.</numerusform>
        </translation>
    </message>
    <message>
        <source>the HAR file has no answered request for a page or an API</source>
        <translation>в файле HAR нет ни одного запроса к странице или API, получившего ответ</translation>
    </message>
    <message>
        <source>Left out: the requests to %1.</source>
        <translation>Пропущены запросы к %1.</translation>
    </message>
    <message>
        <source>a quote is never closed, so the command is probably cut off</source>
        <translation>не закрыта кавычка: вероятно, команда обрезана</translation>
    </message>
    <message>
        <source>Before the load</source>
        <translation>До нагрузки</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>SQL-запросы</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>Ожидания</translation>
    </message>
    <message>
        <source>Database counters</source>
        <translation>Счётчики БД</translation>
    </message>
    <message>
        <source>Table counts</source>
        <translation>Строки в таблицах</translation>
    </message>
    <message>
        <source>Readiness polls</source>
        <translation>Опросы готовности</translation>
    </message>
    <message>
        <source>Who answered</source>
        <translation>Кто отвечал</translation>
    </message>
    <message>
        <source>Log lines</source>
        <translation>Строки журнала</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>План запроса</translation>
    </message>
    <message>
        <source>Of</source>
        <translation>Объект</translation>
    </message>
    <message>
        <source>Replica</source>
        <translation>Реплика</translation>
    </message>
    <message>
        <source>Replicas</source>
        <translation>Реплики</translation>
    </message>
    <message>
        <source>CPU (cores)</source>
        <translation>CPU (ядра)</translation>
    </message>
    <message>
        <source>CPU quota (cores)</source>
        <translation>Квота CPU (ядра)</translation>
    </message>
    <message>
        <source>Throttled (%)</source>
        <translation>Троттлинг (%)</translation>
    </message>
    <message>
        <source>Memory (MiB)</source>
        <translation>Память (МиБ)</translation>
    </message>
    <message>
        <source>Memory limit (MiB)</source>
        <translation>Лимит памяти (МиБ)</translation>
    </message>
    <message>
        <source>Open-file limit</source>
        <translation>Лимит файлов</translation>
    </message>
    <message>
        <source>PIDs</source>
        <translation>Число PID</translation>
    </message>
    <message>
        <source>Received (bytes)</source>
        <translation>Принято (байт)</translation>
    </message>
    <message>
        <source>Sent (bytes)</source>
        <translation>Отправлено (байт)</translation>
    </message>
    <message>
        <source>Read (bytes)</source>
        <translation>Прочитано (байт)</translation>
    </message>
    <message>
        <source>Written (bytes)</source>
        <translation>Записано (байт)</translation>
    </message>
    <message>
        <source>Restarts</source>
        <translation>Перезапуски</translation>
    </message>
    <message>
        <source>OOM kills</source>
        <translation>Случаи OOM</translation>
    </message>
    <message>
        <source>Total (ms)</source>
        <translation>Всего (мс)</translation>
    </message>
    <message>
        <source>Share (%)</source>
        <translation>Доля (%)</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Вызовы</translation>
    </message>
    <message>
        <source>Mean (ms)</source>
        <translation>Среднее (мс)</translation>
    </message>
    <message>
        <source>Longest (ms)</source>
        <translation>Макс. (мс)</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Строки</translation>
    </message>
    <message>
        <source>Rows a call</source>
        <translation>Строк на вызов</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>SQL-запрос</translation>
    </message>
    <message>
        <source>Blocks hit</source>
        <translation>Блоков из кэша</translation>
    </message>
    <message>
        <source>Blocks read</source>
        <translation>Блоков прочитано</translation>
    </message>
    <message>
        <source>Temporary blocks</source>
        <translation>Врем. блоки</translation>
    </message>
    <message>
        <source>WAL (bytes)</source>
        <translation>WAL (байт)</translation>
    </message>
    <message>
        <source>Waiting for</source>
        <translation>Ожидание</translation>
    </message>
    <message>
        <source>Session-seconds</source>
        <translation>Сеансо-секунды</translation>
    </message>
    <message>
        <source>Most at once</source>
        <translation>Макс. одновременно</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>Счётчик</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Таблица</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>До</translation>
    </message>
    <message>
        <source>After</source>
        <translation>После</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Изменение</translation>
    </message>
    <message>
        <source>Polls</source>
        <translation>Опросы</translation>
    </message>
    <message>
        <source>Answered on a retry</source>
        <translation>Ответ при повторе</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Сбои</translation>
    </message>
    <message>
        <source>Responder</source>
        <translation>Кто ответил</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>Ответы</translation>
    </message>
    <message>
        <source>Longest absence (s)</source>
        <translation>Макс. отсутствие (с)</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Строка</translation>
    </message>
    <message>
        <source>Execution (ms)</source>
        <translation>Выполнение (мс)</translation>
    </message>
    <message>
        <source>Planning (ms)</source>
        <translation>Планирование (мс)</translation>
    </message>
    <message>
        <source>Scans</source>
        <translation>Сканирования</translation>
    </message>
    <message>
        <source>Resource</source>
        <translation>Ресурс</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>Занято</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Лимит</translation>
    </message>
    <message>
        <source>Of the limit (%)</source>
        <translation>От лимита (%)</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Среднее</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>Пик</translation>
    </message>
    <message>
        <source>At (s)</source>
        <translation>Время (с)</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Событие</translation>
    </message>
    <message>
        <source>Since the last action (s)</source>
        <translation>После действия (с)</translation>
    </message>
    <message>
        <source>Lasted (s)</source>
        <translation>Длилось (с)</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Результат</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Вывод</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>Проверка</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Свидетельства</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Значение</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Источник</translation>
    </message>
    <message>
        <source>not measured</source>
        <translation>не измерено</translation>
    </message>
    <message>
        <source>passed</source>
        <translation>пройдена</translation>
    </message>
    <message>
        <source>failed</source>
        <comment>a check</comment>
        <translation>не пройдена</translation>
    </message>
    <message>
        <source>Nearest their limits at the knee</source>
        <translation>Ближе всего к лимитам на перегибе</translation>
    </message>
    <message>
        <source>Nearest their limits</source>
        <translation>Ближе всего к лимитам</translation>
    </message>
    <message>
        <source>succeeded</source>
        <translation>успешно</translation>
    </message>
    <message>
        <source>host</source>
        <translation>хост</translation>
    </message>
    <message>
        <source>versions</source>
        <translation>версии</translation>
    </message>
    <message>
        <source>failing: %1</source>
        <translation>сбой: %1</translation>
    </message>
    <message>
        <source>recovered%1</source>
        <translation>восстановление%1</translation>
    </message>
    <message>
        <source>%1 fires</source>
        <translation>%1: сработало</translation>
    </message>
    <message>
        <source>%1 resolved</source>
        <translation>%1: снято</translation>
    </message>
    <message>
        <source>%1 restarted</source>
        <translation>%1: перезапуск</translation>
    </message>
    <message>
        <source>%1 is gone</source>
        <translation>%1: больше нет</translation>
    </message>
    <message>
        <source>OOM kill in %1</source>
        <translation>OOM в %1</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Запуск</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>Проверки</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>События</translation>
    </message>
    <message>
        <source>Probes&apos; series</source>
        <translation>Ряды датчиков</translation>
    </message>
    <message>
        <source>Hooks and actions</source>
        <translation>Хуки и действия</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Параметры</translation>
    </message>
    <message>
        <source>%1 (min %2)</source>
        <translation>%1 (мин. %2)</translation>
    </message>
    <message>
        <source>%1 (max %2)</source>
        <translation>%1 (макс. %2)</translation>
    </message>
    <message>
        <source>none</source>
        <translation>нет</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Строка</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Причина</translation>
    </message>
    <message>
        <source>latency up to %1 times the baseline&apos;s</source>
        <translation>задержка до ×%1 от эталона</translation>
    </message>
    <message>
        <source>errors up to the baseline&apos;s plus %1 %</source>
        <translation>рост ошибок (п. п.) не более %1</translation>
    </message>
    <message>
        <source>loss up to the baseline&apos;s plus %1 %</source>
        <translation>рост потерь (п. п.) не более %1</translation>
    </message>
    <message>
        <source>throughput up to %1 % less</source>
        <translation>снижение потока не более чем на %1 %</translation>
    </message>
    <message>
        <source>no lower knee</source>
        <translation>перегиб не ниже эталонного</translation>
    </message>
    <message>
        <source>Limits: %1.</source>
        <translation>Лимиты: %1.</translation>
    </message>
    <message>
        <source>there is no column `%1`</source>
        <translation>нет столбца `%1`</translation>
    </message>
    <message>
        <source>a quote above is never closed; the file may have been cut off</source>
        <translation>выше не закрыта кавычка; возможно, файл обрезан</translation>
    </message>
    <message>
        <source>%1 values where the header has %2 columns; the file may have been cut off</source>
        <translation>значений: %1, а столбцов в заголовке: %2; возможно, файл обрезан</translation>
    </message>
    <message>
        <source>column `%1`: `%2` is not a plain number of zero or more</source>
        <translation>столбец `%1`: `%2` — не обычное неотрицательное число</translation>
    </message>
    <message>
        <source>column `%1` is empty</source>
        <translation>столбец `%1` пуст</translation>
    </message>
    <message>
        <source>this is not a line of JSON; the file may have been cut off</source>
        <translation>это не строка JSON; возможно, файл обрезан</translation>
    </message>
    <message>
        <source>a row needs a name, `CPU %` and `MEM USAGE` as Docker prints them</source>
        <translation>в строке нужны имя, `CPU %` и `MEM USAGE` в том виде, как их выводит Docker</translation>
    </message>
    <message>
        <source>more than %1 containers match</source>
        <translation>число подходящих контейнеров превышает %1</translation>
    </message>
    <message>
        <source>it holds no measurement of a container</source>
        <translation>в нём нет измерений контейнеров</translation>
    </message>
    <message>
        <source>Some containers are missing from some snapshots. Each one&apos;s mean is over those that have it, so their sum may be too high.</source>
        <translation>Некоторые контейнеры есть не во всех снимках. Среднее для каждого взято по снимкам, где он есть, поэтому сумма может быть завышена.</translation>
    </message>
    <message>
        <source>docker stats gives no times, so every snapshot weighs the same, and charts count it as a second.</source>
        <translation>docker stats не указывает время, поэтому вес всех снимков одинаков, а на графиках каждый считается за секунду.</translation>
    </message>
    <message>
        <source>its level is above %1, or it spans more than 31 days</source>
        <translation>его уровень выше %1 или он охватывает больше 31 дня</translation>
    </message>
    <message>
        <source>As in %1&apos;s own reports, these latencies include the requests that failed.</source>
        <translation>Как и в отчётах самого %1, эти задержки учитывают и неудачные запросы.</translation>
    </message>
    <message>
        <source>it holds no requests</source>
        <translation>в нём нет запросов</translation>
    </message>
    <message>
        <source>The number of users changed during the test. The level is their peak, but the figures are over all of it.</source>
        <translation>Число пользователей менялось в ходе теста. За уровень принят максимум, но показатели взяты за весь тест.</translation>
    </message>
    <message>
        <source>its JSON is not valid (%1); the file may have been cut off</source>
        <translation>в нём некорректный JSON (%1); возможно, файл обрезан</translation>
    </message>
    <message>
        <source>%1 is a run of its own, so it takes neither other files nor a level.</source>
        <translation>%1 — самостоятельный прогон, поэтому ни другие файлы, ни уровень с ним не указываются.</translation>
    </message>
    <message>
        <source>`%1` is neither milliseconds since 1970 nor a date with its year first; a spreadsheet may have rounded it</source>
        <translation>`%1` — не миллисекунды с 1970 года и не дата, начинающаяся с года; возможно, значение округлил табличный редактор</translation>
    </message>
    <message>
        <source>`success` must be true or false, not `%1`</source>
        <translation>`success`: ожидается true или false, а не `%1`</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>строка %1: %2</translation>
    </message>
    <message>
        <source>the XML does not end; the file may have been cut off</source>
        <translation>XML не завершён; возможно, файл обрезан</translation>
    </message>
    <message>
        <source>a sample lacks its time or its value</source>
        <translation>у замера нет времени или значения</translation>
    </message>
    <message>
        <source>Subscribers got %1 tracks each, which was taken for their layout&apos;s cap. If the layout allowed more, tracks were missing.</source>
        <translation>Треков у каждого подписчика: %1; это принято за предел раскладки. Если раскладка допускала больше, часть треков не дошла.</translation>
    </message>
    <message>
        <source>lk printed no summary, so there are no totals. That is not the same as no loss.</source>
        <translation>lk не вывел сводку, поэтому итогов нет. Это не означает, что не было потерь.</translation>
    </message>
    <message>
        <source>The output does not show how many subscribers there were, so its level is given as 1.</source>
        <translation>Из вывода не видно, сколько было подписчиков, поэтому уровень принят равным 1.</translation>
    </message>
    <message>
        <source>it holds more than %1 tests</source>
        <translation>число тестов в нём превышает %1</translation>
    </message>
    <message>
        <source>`%1` is not as Kneepoint exports it</source>
        <translation>`%1` не соответствует формату экспорта Kneepoint</translation>
    </message>
    <message>
        <source>all others</source>
        <translation>все остальные</translation>
    </message>
    <message>
        <source>a table takes 1 to %1 rows below its header, and at most %2 columns</source>
        <translation>число строк под заголовком таблицы должно быть от 1 до %1, а столбцов — не больше %2</translation>
    </message>
    <message>
        <source>the column `%1` appears twice</source>
        <translation>столбец `%1` встречается дважды</translation>
    </message>
    <message>
        <source>unknown column `%1`; %2</source>
        <translation>неизвестный столбец `%1`; %2</translation>
    </message>
    <message>
        <source>The column `%1` was ignored.</source>
        <translation>Столбец `%1` пропущен.</translation>
    </message>
    <message>
        <source>%1 values where the header has %2 columns; look for a cut-off row, a note below the table, or a decimal comma without quotes</source>
        <translation>значений: %1, а столбцов в заголовке: %2; проверьте, нет ли обрезанной строки, примечания под таблицей или десятичной запятой без кавычек</translation>
    </message>
    <message>
        <source>`%1` is more than 100 %</source>
        <translation>`%1` больше 100 %</translation>
    </message>
    <message>
        <source>column `%1`: %2</source>
        <translation>столбец `%1`: %2</translation>
    </message>
    <message>
        <source>`%1` must be a whole number from 1 to %2, not `%3`</source>
        <translation>`%1`: ожидается целое число от 1 до %2, а не `%3`</translation>
    </message>
    <message>
        <source>a table takes at most %1 workloads</source>
        <translation>нагрузок в таблице может быть не больше %1</translation>
    </message>
    <message>
        <source>unknown flag `%1`; %2</source>
        <translation>неизвестный флаг `%1`; %2</translation>
    </message>
    <message>
        <source>`verdict` must be ok, degraded, invalid or observed</source>
        <translation>`verdict`: ожидается ok, degraded, invalid или observed</translation>
    </message>
    <message>
        <source>the imported table marks it degraded</source>
        <translation>в импортированной таблице отмечена деградация</translation>
    </message>
    <message>
        <source>`host_cores` differs from the rows above; import each machine&apos;s stages on their own</source>
        <translation>`host_cores` отличается от строк выше; импортируйте этапы каждой машины отдельно</translation>
    </message>
    <message>
        <source>`other_cpu_cores` cannot be judged without a `host_cores` column</source>
        <translation>`other_cpu_cores` нельзя оценить без столбца `host_cores`</translation>
    </message>
    <message>
        <source>Give one log of docker stats for each file of load results, in the same order, or none.</source>
        <translation>Укажите по одному журналу docker stats на каждый файл с результатами нагрузки, в том же порядке, либо ни одного.</translation>
    </message>
    <message>
        <source>%1 was overloaded and shows %2 requests a second. By the other tests, it was given %3. If that is wrong, give --levels.</source>
        <translation>Тест %1 шёл с перегрузкой и показывает частоту %2 в секунду. Судя по остальным тестам, задано было %3. Если это не так, укажите --levels.</translation>
    </message>
    <message>
        <source>The file does not say how much load there was, so its level is given as 1.</source>
        <translation>В файле не указана величина нагрузки, поэтому уровень принят за 1.</translation>
    </message>
    <message>
        <source>The levels of %1 and %2 count different things, so they cannot be stages of one run.</source>
        <translation>Уровни в %1 и %2 заданы в разных единицах, поэтому они не могут быть этапами одного прогона.</translation>
    </message>
    <message>
        <source>k6 dropped %1 iterations, so it offered less load than its script asked for.</source>
        <translation>k6 пропустил итерации (%1), поэтому подал меньше нагрузки, чем задано в скрипте.</translation>
    </message>
    <message>
        <source>it cannot be read: %1</source>
        <translation>его не удалось прочитать: %1</translation>
    </message>
    <message>
        <source>The import was cancelled, and nothing was stored.</source>
        <translation>Импорт отменён, ничего не сохранено.</translation>
    </message>
    <message>
        <source>it is not UTF-8 text; save it as UTF-8</source>
        <translation>это не текст в UTF-8; сохраните его в UTF-8</translation>
    </message>
    <message>
        <source>it is larger than the limit of %1 MiB, which only a request log may exceed</source>
        <translation>это не журнал, который можно читать по частям, а его размер превышает лимит в %1 МиБ</translation>
    </message>
    <message>
        <source>the next line is longer than %1 MiB</source>
        <translation>следующая строка длиннее %1 МиБ</translation>
    </message>
    <message>
        <source>the tables at lines %1 and %2 could both be meant; put the line &lt;!-- kneepoint baseline --&gt; above one</source>
        <translation>подходят обе таблицы, в строках %1 и %2; поставьте над нужной строку &lt;!-- kneepoint baseline --&gt;</translation>
    </message>
    <message>
        <source>This share of the successful requests took no longer than this. At a set rate, the time counts from when a request was due to be sent.</source>
        <translation>В это время уложилась такая доля успешных попыток. При заданной частоте время отсчитывается от планового момента запроса.</translation>
    </message>
    <message>
        <source>Every attempt of the measured window, failed ones too.</source>
        <translation>Все попытки за время измерения, включая неудачные.</translation>
    </message>
    <message>
        <source>Successful requests, events or packets a second.</source>
        <translation>Успешные запросы, события или пакеты в секунду.</translation>
    </message>
    <message>
        <source>Attempts that ended in a transport error, an unexpected status or a failed check.</source>
        <translation>Попытки с ошибкой транспорта, неожиданным статусом или непройденной проверкой.</translation>
    </message>
    <message>
        <source>Attempts that got no usable reply.</source>
        <translation>Попытки, на которые не пришло пригодного ответа.</translation>
    </message>
    <message>
        <source>Replies with a status outside 200 to 299.</source>
        <translation>Ответы со статусом вне диапазона 200–299.</translation>
    </message>
    <message>
        <source>Packets that did not arrive in time, before any repair.</source>
        <translation>Пакеты, не пришедшие вовремя, без учёта восстановления.</translation>
    </message>
    <message>
        <source>Packets that were still missing after retransmission.</source>
        <translation>Пакеты, не полученные и после повторной передачи.</translation>
    </message>
    <message>
        <source>Frames that lk threw away. This is not packet loss.</source>
        <translation>Кадры, которые отбросил lk. Это не потери пакетов.</translation>
    </message>
    <message>
        <source>How much the packets&apos; time in transit varies.</source>
        <translation>Разброс времени доставки пакетов.</translation>
    </message>
    <message>
        <source>How often video stood still for long enough to be seen.</source>
        <translation>Как часто видео замирало на заметное время.</translation>
    </message>
    <message>
        <source>Tracks that arrived, of those that the layout asks for.</source>
        <translation>Полученные треки из тех, что нужны по раскладке.</translation>
    </message>
    <message>
        <source>95 % of the successful joins took no longer than this.</source>
        <translation>В это время уложились 95 % вошедших.</translation>
    </message>
    <message>
        <source>The share of the time in which video arrived in a lower quality than was asked for.</source>
        <translation>Время, когда качество видео было ниже запрошенного.</translation>
    </message>
    <message>
        <source>Bodies and payloads, without headers and encryption.</source>
        <translation>Тела и полезные данные, без заголовков и шифрования.</translation>
    </message>
    <message>
        <source>The amount of work that sizing is based on: requests a second, tracks or open connections.</source>
        <translation>Работа, по которой ведётся подбор: запросы в секунду, треки или открытые соединения.</translation>
    </message>
    <message>
        <source>Clients that were connected at some time in the measured window.</source>
        <translation>Клиенты, которые были подключены хотя бы раз за время измерения.</translation>
    </message>
    <message>
        <source>The mean number of connections that were open.</source>
        <translation>Среднее число открытых соединений.</translation>
    </message>
    <message>
        <source>Connections that ended without being asked to.</source>
        <translation>Соединения, закрывшиеся не по запросу.</translation>
    </message>
    <message>
        <source>95 % of the connections were open within this time.</source>
        <translation>За это время открылись 95 % соединений.</translation>
    </message>
    <message>
        <source>The longest that any client went without a heartbeat.</source>
        <translation>Самое долгое время без пульса среди всех клиентов.</translation>
    </message>
    <message>
        <source>Journeys in which every step succeeded.</source>
        <translation>Сценарии, в которых все шаги выполнены успешно.</translation>
    </message>
    <message>
        <source>95 % of the completed journeys took no longer than this.</source>
        <translation>В это время уложились 95 % завершённых сценариев.</translation>
    </message>
    <message>
        <source>The mean CPU use of the processes or containers that the probes watch. 1 means one core kept busy.</source>
        <translation>Средний расход CPU объектами, за которыми следят датчики. 1 — одно полностью занятое ядро.</translation>
    </message>
    <message>
        <source>The peak memory use of the processes or containers that the probes watch.</source>
        <translation>Пиковый расход памяти объектами, за которыми следят датчики.</translation>
    </message>
    <message>
        <source>`%1` is not a number of zero or more</source>
        <translation>`%1` не является неотрицательным числом</translation>
    </message>
    <message>
        <source>`%1` is not a number of zero or more, in %2</source>
        <translation>`%1` не является неотрицательным числом (в %2)</translation>
    </message>
    <message>
        <source>`%1` could be %2 or %3; write numbers without a thousands separator, and all with the same decimal mark</source>
        <translation>`%1` может означать %2 или %3; пишите числа без разделителя тысяч и с одинаковым десятичным знаком</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 из %2</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>эталон</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>Метка</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Эксперимент</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Статус</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Начат</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Теги</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Вердикт</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>Треки</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Замечания</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Шаг</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Кол-во</translation>
    </message>
    <message>
        <source>Why it failed</source>
        <translation>Причина сбоя</translation>
    </message>
    <message>
        <source>journey %1</source>
        <translation>сценарий %1</translation>
    </message>
    <message>
        <source>whole journey</source>
        <translation>весь сценарий</translation>
    </message>
    <message>
        <source>unknown (imported)</source>
        <translation>неизвестен (импорт)</translation>
    </message>
    <message numerus="yes">
        <source>%1: %2, %n core(s), %3 GiB, Linux %4</source>
        <translation>
            <numerusform>%1: %2, %n ядро, %3 ГиБ, Linux %4</numerusform>
            <numerusform>%1: %2, %n ядра, %3 ГиБ, Linux %4</numerusform>
            <numerusform>%1: %2, %n ядер, %3 ГиБ, Linux %4</numerusform>
        </translation>
    </message>
    <message>
        <source>It predicts no peak.</source>
        <translation>Пика он не предсказывает.</translation>
    </message>
    <message>
        <source>It predicts a peak of %1 a second at level %2, beyond what was measured.</source>
        <translation>Он предсказывает пик %1 в секунду на уровне %2, за пределами измеренного.</translation>
    </message>
    <message>
        <source>It predicts a peak of %1 a second at level %2.</source>
        <translation>Он предсказывает пик %1 в секунду на уровне %2.</translation>
    </message>
    <message>
        <source>Scalability law over levels %1 to %2: α %3, β %4, γ %5 (R² %6). %7</source>
        <translation>Закон масштабируемости на уровнях от %1 до %2: α %3, β %4, γ %5 (R² %6). %7</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1–%2</translation>
    </message>
    <message>
        <source>%1 or more</source>
        <translation>от %1</translation>
    </message>
    <message>
        <source>Units</source>
        <translation>Единицы</translation>
    </message>
    <message>
        <source>Requests/s</source>
        <translation>Запросов/с</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>Уровни</translation>
    </message>
    <message>
        <source>Open connections</source>
        <translation>Открытые соединения</translation>
    </message>
    <message>
        <source>CPU allows (%1 usable − %2 base) ÷ %3 a unit = %4.</source>
        <translation>Предел по CPU: (доступно %1 − база %2) ÷ %3 на единицу = %4.</translation>
    </message>
    <message>
        <source>The limit by %1 is %2.</source>
        <translation>Предел по ресурсу «%1»: %2.</translation>
    </message>
    <message>
        <source>%1 cores × %2 % not reserved × %3 % highest use = %4.</source>
        <translation>Ядра (%1) × %2 % вне резерва × %3 % макс. загрузки = %4.</translation>
    </message>
    <message>
        <source>%1 units × %2 each, the fewest in any healthy stage.</source>
        <translation>Единицы (%1) × %2 на каждую — минимум среди нормальных этапов.</translation>
    </message>
    <message>
        <source>A room of %1 takes %2 of the %3 tracks.</source>
        <translation>Комната на %1 чел. занимает треков: %2 из %3.</translation>
    </message>
    <message>
        <source>%1 nodes × %2.</source>
        <translation>Узлы (%1) × %2.</translation>
    </message>
    <message>
        <source>The largest room does not fit on one node.</source>
        <translation>Самая большая комната не помещается на одном узле.</translation>
    </message>
    <message>
        <source>%1 tracks ÷ %2 in a room, rounded down.</source>
        <translation>Треки (%1) ÷ %2 на комнату с округлением вниз.</translation>
    </message>
    <message>
        <source>%1 rooms × %2 people.</source>
        <translation>Комнаты (%1) × %2 чел.</translation>
    </message>
    <message>
        <source>The healthy stages did %1 to %2 units of work.</source>
        <translation>Единиц работы на нормальных этапах: от %1 до %2.</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>память</translation>
    </message>
    <message>
        <source>bandwidth</source>
        <translation>сеть</translation>
    </message>
    <message>
        <source>ports</source>
        <translation>порты</translation>
    </message>
    <message>
        <source>measured range</source>
        <translation>измеренный диапазон</translation>
    </message>
    <message>
        <source>extrapolated: below the measured range</source>
        <translation>экстраполяция: ниже измеренного</translation>
    </message>
    <message>
        <source>extrapolated: beyond the measured range</source>
        <translation>экстраполяция: выше измеренного</translation>
    </message>
    <message>
        <source>extrapolated: beyond the knee</source>
        <translation>экстраполяция: за перегибом</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Имя</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>Ядра</translation>
    </message>
    <message>
        <source>Reserved (%)</source>
        <translation>Резерв (%)</translation>
    </message>
    <message>
        <source>Memory (GiB)</source>
        <translation>Память (ГиБ)</translation>
    </message>
    <message>
        <source>Network (Mbit/s)</source>
        <translation>Сеть (Мбит/с)</translation>
    </message>
    <message>
        <source>Ports</source>
        <translation>Порты</translation>
    </message>
    <message>
        <source>Price</source>
        <translation>Цена</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Машина</translation>
    </message>
    <message>
        <source>Usable cores</source>
        <translation>Доступно ядер</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Диапазон</translation>
    </message>
    <message>
        <source>Connections or users</source>
        <translation>Соед. или польз.</translation>
    </message>
    <message>
        <source>Rooms</source>
        <translation>Комнаты</translation>
    </message>
    <message>
        <source>Participants</source>
        <translation>Участники</translation>
    </message>
    <message>
        <source>Largest room</source>
        <translation>Макс. комната</translation>
    </message>
    <message>
        <source>Total price</source>
        <translation>Общая цена</translation>
    </message>
    <message>
        <source>Limited by</source>
        <translation>Упор в</translation>
    </message>
    <message>
        <source>Based on</source>
        <translation>Основание</translation>
    </message>
    <message>
        <source>Add a machine to size it.</source>
        <translation>Добавьте машину для подбора.</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message numerus="yes">
        <source>%1, or %n participant(s)</source>
        <translation>
            <numerusform>%1 (%n участник)</numerusform>
            <numerusform>%1 (%n участника)</numerusform>
            <numerusform>%1 (%n участников)</numerusform>
        </translation>
    </message>
    <message>
        <source>cores = %1 + %2 × %3, by %4.</source>
        <translation>ядра = %1 + %2 × число %3; метод: %4.</translation>
    </message>
    <message numerus="yes">
        <source>%n healthy level(s), from %1 to %2 %3.</source>
        <translation>
            <numerusform>%n нормальный уровень, от %1 до %2 %3.</numerusform>
            <numerusform>%n нормальных уровня, от %1 до %2 %3.</numerusform>
            <numerusform>%n нормальных уровней, от %1 до %2 %3.</numerusform>
        </translation>
    </message>
    <message>
        <source>R² %1; ranges are 90 % confidence.</source>
        <translation>R² %1; диапазоны — доверительные интервалы 90 %.</translation>
    </message>
    <message>
        <source>`at` counts from the end of the warm-up, and must be less than the duration of %1</source>
        <translation>`at` отсчитывается от конца прогрева и должно быть меньше длительности (%1)</translation>
    </message>
    <message>
        <source>no stage has this `level`</source>
        <translation>нет этапа с таким `level`</translation>
    </message>
    <message>
        <source>`gauge` must name one of the `series` of a prometheus probe</source>
        <translation>в `gauge` нужно указать один из рядов `series` датчика prometheus</translation>
    </message>
    <message>
        <source>a gauge is read once a second, so a stage must last 2 s or more</source>
        <translation>метрика считывается раз в секунду, поэтому этап должен длиться не меньше 2 с</translation>
    </message>
    <message>
        <source>`memory_growth_mib` needs a probe of the target&apos;s memory</source>
        <translation>для `memory_growth_mib` нужен датчик памяти цели</translation>
    </message>
    <message>
        <source>no workload is named `%1`; %2</source>
        <translation>нет нагрузки с именем `%1`; %2</translation>
    </message>
    <message>
        <source>there is no [[probe]] named `%1`</source>
        <translation>нет [[probe]] с именем `%1`</translation>
    </message>
    <message>
        <source>`%1` is not a postgres probe</source>
        <translation>`%1` — не датчик postgres</translation>
    </message>
    <message>
        <source>give `%1` some `tables` to count, or give this check a `query`</source>
        <translation>задайте для `%1` таблицы для подсчёта в `tables` или укажите `query` в этой проверке</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>Строка %1: %2</translation>
    </message>
    <message>
        <source>`%1` is given twice, in different letter case; keep one</source>
        <translation>ключ `%1` задан дважды в разном регистре; оставьте один</translation>
    </message>
    <message>
        <source>a key has more than 64 parts</source>
        <translation>в ключе больше 64 частей</translation>
    </message>
    <message>
        <source>this is not valid TOML (%1). Write `key = value`, with text and durations in straight quotes: duration = &quot;10s&quot;</source>
        <translation>неверный TOML (%1). Пишите `key = value`, а текст и длительности — в прямых кавычках: duration = &quot;10s&quot;</translation>
    </message>
    <message>
        <source>`%1` must be %2</source>
        <translation>`%1`: ожидается %2</translation>
    </message>
    <message>
        <source>%1, not `%2`</source>
        <translation>%1, а не `%2`</translation>
    </message>
    <message>
        <source>%1; for example %2</source>
        <translation>%1; например, %2</translation>
    </message>
    <message>
        <source>a single value</source>
        <translation>одно значение</translation>
    </message>
    <message>
        <source>a list of 1 to %1 values</source>
        <translation>список значений длиной от 1 до %1</translation>
    </message>
    <message>
        <source>`%1` is stored with the run, so it cannot come from the environment</source>
        <translation>значение `%1` сохраняется вместе с прогоном, поэтому его нельзя брать из окружения</translation>
    </message>
    <message>
        <source>at most %1 characters</source>
        <translation>текст не длиннее %1 символов</translation>
    </message>
    <message>
        <source>a readable file (a relative path starts at the experiment&apos;s folder)</source>
        <translation>доступный для чтения файл (относительный путь — от папки эксперимента)</translation>
    </message>
    <message>
        <source>unknown %1 `%2`; %3</source>
        <translation>неизвестное значение %1: `%2`; %3</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true или false</translation>
    </message>
    <message>
        <source>a number from %1 to %2, with a point for decimals</source>
        <translation>число от %1 до %2 (дробная часть через точку)</translation>
    </message>
    <message>
        <source>whole numbers from %1 to %2</source>
        <translation>список целых чисел от %1 до %2</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>целое число от %1 до %2</translation>
    </message>
    <message>
        <source>a time with its unit (ms, s, m or h)</source>
        <translation>время с единицей измерения (ms, s, m или h)</translation>
    </message>
    <message>
        <source>from %1 to %2</source>
        <translation>от %1 до %2</translation>
    </message>
    <message>
        <source>a list of 1 to %1 whole numbers</source>
        <translation>список целых чисел длиной от 1 до %1</translation>
    </message>
    <message>
        <source>`%1` must be a table of names and values; for example %2</source>
        <translation>`%1`: ожидается таблица имён и значений; например, %2</translation>
    </message>
    <message>
        <source>a table of text values, with quotes around a name that has a dot</source>
        <translation>таблица текстовых значений (имена с точкой — в кавычках)</translation>
    </message>
    <message>
        <source>say which one: %1.%2.%3</source>
        <translation>уточните, что именно: %1.%2.%3</translation>
    </message>
    <message>
        <source>no %1 is named `%2`; %3</source>
        <translation>нет раздела %1 с именем `%2`; %3</translation>
    </message>
    <message>
        <source>the experiment has no variables; other keys take a path, such as stages.duration</source>
        <translation>в эксперименте нет переменных; для других ключей нужен путь, например stages.duration</translation>
    </message>
    <message>
        <source>the experiment has no variable `%1`; %2</source>
        <translation>в эксперименте нет переменной `%1`; %2</translation>
    </message>
    <message>
        <source>unknown section `%1`; %2</source>
        <translation>неизвестный раздел `%1`; %2</translation>
    </message>
    <message>
        <source>--set takes KEY=VALUE, not `%1`.</source>
        <translation>--set принимает KEY=VALUE, а не `%1`.</translation>
    </message>
    <message>
        <source>--set %1: %2</source>
        <translation>--set %1: %2</translation>
    </message>
    <message>
        <source>`%1` must be a table; start it with [%1]</source>
        <translation>`%1`: ожидается таблица; начните её с [%1]</translation>
    </message>
    <message>
        <source>start each %1 with [[%1]], in double brackets</source>
        <translation>начинайте каждый раздел %1 с [[%1]], в двойных скобках</translation>
    </message>
    <message>
        <source>an experiment takes at most %1 of [[%2]]</source>
        <translation>разделов [[%2]] в эксперименте может быть не больше %1</translation>
    </message>
    <message>
        <source>variable `%1` must be text, a number or a list</source>
        <translation>переменная `%1` должна быть текстом, числом или списком</translation>
    </message>
    <message>
        <source>unknown key `%1`; %2</source>
        <translation>неизвестный ключ `%1`; %2</translation>
    </message>
    <message>
        <source>`%1` is missing; for example %2</source>
        <translation>не задан ключ `%1`; например, %2</translation>
    </message>
    <message>
        <source>start each %1 with [[%2.%1]], in double brackets</source>
        <translation>начинайте каждый раздел %1 с [[%2.%1]], в двойных скобках</translation>
    </message>
    <message>
        <source>The optional workload `%1` is skipped, because the environment lacks %2</source>
        <translation>Необязательная нагрузка `%1` пропущена, так как в окружении нет %2</translation>
    </message>
    <message>
        <source>`%1` looks like a credential and would be stored with the run; take it from the environment with ${env:NAME}</source>
        <translation>значение `%1` похоже на учётные данные и сохранилось бы вместе с прогоном; возьмите его из окружения через ${env:NAME}</translation>
    </message>
    <message>
        <source>`%1` has a variable in single quotes, where the shell does not fill it in; use double quotes</source>
        <translation>в `%1` переменная стоит в одинарных кавычках, где оболочка её не подставляет; используйте двойные</translation>
    </message>
    <message>
        <source>`stages.levels` is missing; for example levels = [1, 5, 10, 25, 50]</source>
        <translation>не задан ключ `stages.levels`; например, levels = [1, 5, 10, 25, 50]</translation>
    </message>
    <message>
        <source>give either `levels` or `search`, not both</source>
        <translation>укажите либо `levels`, либо `search`, но не оба сразу</translation>
    </message>
    <message>
        <source>a search needs `from` and a higher `to`; for example search = { from = 10, to = 5000 }</source>
        <translation>для поиска нужны `from` и превышающее его `to`; например, search = { from = 10, to = 5000 }</translation>
    </message>
    <message>
        <source>`kind` must be written out; it cannot be a variable</source>
        <translation>`kind` нужно указать явно, без переменных</translation>
    </message>
    <message>
        <source>the name `%1` is reserved; choose another</source>
        <translation>имя `%1` зарезервировано; выберите другое</translation>
    </message>
    <message>
        <source>another %1 is named `%2`; give each its own `name`</source>
        <translation>раздел %1 с именем `%2` уже есть; задайте каждому своё `name`</translation>
    </message>
    <message>
        <source>there is no workload; add a [[workload]] with a `kind`</source>
        <translation>нет ни одной нагрузки; добавьте [[workload]] с ключом `kind`</translation>
    </message>
    <message>
        <source>workload `%1` takes levels up to %2</source>
        <translation>нагрузка `%1` допускает уровни до %2</translation>
    </message>
    <message>
        <source>workload `%1` takes levels from %2</source>
        <translation>нагрузка `%1` допускает уровни от %2</translation>
    </message>
    <message>
        <source>With its think time, `%1` needs %2 to reach its full load, so its figures will be low; make the warm-up that long</source>
        <translation>Из-за времени раздумий `%1` выходит на полную нагрузку за %2, и показатели будут занижены; задайте прогрев такой же длительности</translation>
    </message>
    <message>
        <source>%1, which leaves no workload</source>
        <translation>%1, и нагрузок не остаётся</translation>
    </message>
    <message>
        <source>the workloads have more than %1 workers in all</source>
        <translation>общее число воркеров у нагрузок превышает %1</translation>
    </message>
    <message>
        <source>this makes more than %1 stages</source>
        <translation>число этапов получается больше %1</translation>
    </message>
    <message>
        <source>a sweep needs a `variable` and its `values`</source>
        <translation>для серии нужны `variable` и `values`</translation>
    </message>
    <message>
        <source>nothing uses ${%1}, so every run would be the same</source>
        <translation>${%1} нигде не используется, поэтому все прогоны были бы одинаковыми</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Строка %1</translation>
    </message>
    <message>
        <source>running</source>
        <translation>идёт</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>завершён</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>остановлен</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>сбой</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>прерван</translation>
    </message>
    <message>
        <source>CPU budget (cores)</source>
        <translation>Бюджет CPU (ядра)</translation>
    </message>
    <message>
        <source>Starts the bundled demo server for the run, held to this much CPU. Its addresses are ${demo_http}, ${demo_ws} and ${demo_relay}; its process is ${demo_pid}.</source>
        <translation>Запускает на время прогона встроенный демосервер с таким лимитом CPU. Его адреса — ${demo_http}, ${demo_ws} и ${demo_relay}, процесс — ${demo_pid}.</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Длительность</translation>
    </message>
    <message>
        <source>The measured part of each stage.</source>
        <translation>Измеряемая часть каждого этапа.</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>Прогрев</translation>
    </message>
    <message>
        <source>Load before each stage that is charted but left out of its figures.</source>
        <translation>Нагрузка перед каждым этапом: видна на графиках, но в показатели не входит.</translation>
    </message>
    <message>
        <source>Cooldown</source>
        <translation>Пауза</translation>
    </message>
    <message>
        <source>A pause without load after each stage.</source>
        <translation>Перерыв без нагрузки после каждого этапа.</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>Повторы</translation>
    </message>
    <message>
        <source>How many times each level runs. Three or more show how noisy the figures are.</source>
        <translation>Сколько раз выполняется каждый уровень. Три повтора и больше показывают разброс показателей.</translation>
    </message>
    <message>
        <source>One workload at a time</source>
        <translation>Нагрузки по очереди</translation>
    </message>
    <message>
        <source>Takes each workload through all the levels in turn, instead of running them together.</source>
        <translation>Проводит нагрузки через все уровни по очереди, а не одновременно.</translation>
    </message>
    <message>
        <source>Stop once degraded</source>
        <translation>Стоп при деградации</translation>
    </message>
    <message>
        <source>Instead of fixed levels, grows the load, narrows in on the knee and confirms it.</source>
        <translation>Вместо фиксированных уровней наращивает нагрузку, уточняет перегиб и подтверждает его.</translation>
    </message>
    <message>
        <source>Search from</source>
        <translation>Поиск от</translation>
    </message>
    <message>
        <source>Search up to</source>
        <translation>Поиск до</translation>
    </message>
    <message>
        <source>Search precision (%)</source>
        <translation>Точность поиска (%)</translation>
    </message>
    <message>
        <source>The search ends when the first bad level is no more than this above the last good one.</source>
        <translation>Поиск заканчивается, когда первый плохой уровень выше последнего хорошего не более чем на эту величину.</translation>
    </message>
    <message>
        <source>Before the run</source>
        <translation>До прогона</translation>
    </message>
    <message>
        <source>A shell command. If it fails, no load starts.</source>
        <translation>Команда оболочки. При её сбое нагрузка не подаётся.</translation>
    </message>
    <message>
        <source>Before each stage</source>
        <translation>Перед этапом</translation>
    </message>
    <message>
        <source>A shell command. If it fails, the run ends.</source>
        <translation>Команда оболочки. При её сбое прогон завершается.</translation>
    </message>
    <message>
        <source>After each stage</source>
        <translation>После этапа</translation>
    </message>
    <message>
        <source>A shell command. It also runs after Stop.</source>
        <translation>Команда оболочки. Выполняется и после остановки.</translation>
    </message>
    <message>
        <source>After the run</source>
        <translation>После прогона</translation>
    </message>
    <message>
        <source>A shell command. It also runs after a failure or Stop.</source>
        <translation>Команда оболочки. Выполняется и после сбоя или остановки.</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>Тайм-аут</translation>
    </message>
    <message>
        <source>How long each hook, action and check may take.</source>
        <translation>Предельное время для каждого хука, действия и проверки.</translation>
    </message>
    <message>
        <source>The name that marks the action on the charts.</source>
        <translation>Подпись на графиках.</translation>
    </message>
    <message>
        <source>At</source>
        <translation>Момент</translation>
    </message>
    <message>
        <source>When the command runs, counted from the end of each stage&apos;s warm-up.</source>
        <translation>От начала измеряемой части каждого этапа.</translation>
    </message>
    <message>
        <source>A shell command. The load goes on meanwhile.</source>
        <translation>Команда оболочки. Нагрузка при этом продолжается.</translation>
    </message>
    <message>
        <source>Only at level</source>
        <translation>Только на уровне</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>Переменная</translation>
    </message>
    <message>
        <source>The variable to change. There is one run for each of its values. Use it as ${name}, in a hook for example.</source>
        <translation>На каждое её значение — один прогон. Используйте её как ${name}, например в хуке.</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Значения</translation>
    </message>
    <message>
        <source>p95 latency (ms)</source>
        <translation>Задержка p95 (мс)</translation>
    </message>
    <message>
        <source>Failed requests (%)</source>
        <translation>Сбои запросов (%)</translation>
    </message>
    <message>
        <source>Counts transport errors, unexpected statuses and failed checks.</source>
        <translation>Учитывает транспортные ошибки, неожиданные статусы и непройденные проверки.</translation>
    </message>
    <message>
        <source>Packet loss (%)</source>
        <translation>Потери пакетов (%)</translation>
    </message>
    <message>
        <source>Three seconds in a row above this end the run.</source>
        <translation>Превышение три секунды подряд завершает прогон.</translation>
    </message>
    <message>
        <source>A probe&apos;s CPU (cores)</source>
        <translation>CPU по датчику (ядра)</translation>
    </message>
    <message>
        <source>A probe&apos;s memory (MiB)</source>
        <translation>Память по датчику (МиБ)</translation>
    </message>
    <message>
        <source>The name in charts and results. It defaults to the kind.</source>
        <translation>Имя на графиках и в результатах. Если не задано, именем служит тип.</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Тип</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Воркеры</translation>
    </message>
    <message>
        <source>Fixed level</source>
        <translation>Фикс. уровень</translation>
    </message>
    <message>
        <source>Holds this workload at one level while the others follow the stages.</source>
        <translation>Держит эту нагрузку на одном уровне, пока остальные идут по этапам.</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>Необязательная</translation>
    </message>
    <message>
        <source>If an environment variable that it needs is not set, the run goes on without it and says so.</source>
        <translation>Если нужная ей переменная окружения не задана, прогон идёт без этой нагрузки и сообщает об этом.</translation>
    </message>
    <message>
        <source>A stage above this is degraded.</source>
        <translation>Превышение на этапе считается деградацией.</translation>
    </message>
    <message>
        <source>did you mean `%1`?</source>
        <translation>возможно, имелось в виду `%1`?</translation>
    </message>
    <message>
        <source>there are none</source>
        <translation>вариантов нет</translation>
    </message>
    <message>
        <source>choose from %1</source>
        <translation>варианты: %1</translation>
    </message>
    <message>
        <source>Verify the certificate</source>
        <translation>Проверять сертификат</translation>
    </message>
    <message>
        <source>CA file</source>
        <translation>Файл CA</translation>
    </message>
    <message>
        <source>PEM certificates to trust instead of the system&apos;s.</source>
        <translation>Сертификаты PEM, которым доверять вместо системных.</translation>
    </message>
    <message>
        <source>`${` is never closed; for the characters themselves write `$${`</source>
        <translation>не закрыто `${`; чтобы получить сами эти символы, пишите `$${`</translation>
    </message>
    <message>
        <source>the value grows past the limit of 1 MiB</source>
        <translation>значение превышает лимит в 1 МиБ</translation>
    </message>
    <message>
        <source>unknown variable `%1`; define it under [variables] or with --set %1=VALUE</source>
        <translation>неизвестная переменная `%1`; задайте её в [variables] или через --set %1=VALUE</translation>
    </message>
    <message>
        <source>unknown variable `%1`; %2</source>
        <translation>неизвестная переменная `%1`; %2</translation>
    </message>
    <message>
        <source>variable `%1` refers to itself, or is nested too deeply</source>
        <translation>переменная `%1` ссылается на себя или вложена слишком глубоко</translation>
    </message>
    <message>
        <source>the configuration must be one line of JSON with &quot;protocol&quot;: %1</source>
        <translation>конфигурация должна быть одной строкой JSON с &quot;protocol&quot;: %1</translation>
    </message>
    <message>
        <source>`level`, `worker`, `workers`, `warmup_ms` or `duration_ms` is out of range</source>
        <translation>`level`, `worker`, `workers`, `warmup_ms` или `duration_ms` вне допустимого диапазона</translation>
    </message>
    <message>
        <source>A shell command, run in the experiment&apos;s folder, that speaks the worker protocol on its standard input and output.</source>
        <translation>Команда оболочки, которая запускается в папке эксперимента и работает по протоколу воркера через стандартные ввод и вывод.</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Настройки</translation>
    </message>
    <message>
        <source>Level counts</source>
        <translation>Уровень задаёт</translation>
    </message>
    <message>
        <source>How charts and the analysis are to read the level.</source>
        <translation>Как трактовать уровень на графиках и при анализе.</translation>
    </message>
    <message>
        <source>How long it may take to send its final frame after the stage.</source>
        <translation>Сколько ждать последнего кадра после этапа.</translation>
    </message>
    <message>
        <source>a `command` takes the place of this worker</source>
        <translation>вместо этого воркера работает `command`</translation>
    </message>
    <message>
        <source>How long connecting may take, and how long each reply may take.</source>
        <translation>Для подключения и для каждого ответа.</translation>
    </message>
    <message>
        <source>Session length</source>
        <translation>Длина сеанса</translation>
    </message>
    <message>
        <source>Each client then closes and connects again. Without it, a connection is held for the whole stage.</source>
        <translation>Затем клиент отключается и подключается снова. Если не задано, соединение держится весь этап.</translation>
    </message>
    <message>
        <source>Connects a second</source>
        <translation>Подключений/с</translation>
    </message>
    <message>
        <source>How fast the clients connect before the stage starts.</source>
        <translation>Как быстро клиенты подключаются перед началом этапа.</translation>
    </message>
    <message>
        <source>Reconnect</source>
        <translation>Переподключаться</translation>
    </message>
    <message>
        <source>Connects again after a failed attempt or a dropped connection.</source>
        <translation>После неудачной попытки или обрыва.</translation>
    </message>
    <message>
        <source>Reconnect after</source>
        <translation>Переподкл. через</translation>
    </message>
    <message>
        <source>The server ends it</source>
        <translation>Завершает сервер</translation>
    </message>
    <message>
        <source>A connection that the server closes cleanly does not count as dropped, and the client connects again at once.</source>
        <translation>Штатное закрытие соединения сервером не считается обрывом, и следующее открывается сразу.</translation>
    </message>
    <message>
        <source>Server&apos;s gauge</source>
        <translation>Метрика сервера</translation>
    </message>
    <message>
        <source>A series of a prometheus probe that counts open connections. It must reach the level, and afterwards fall back.</source>
        <translation>Ряд датчика prometheus с числом открытых соединений. Он должен достичь уровня, а затем вернуться обратно.</translation>
    </message>
    <message>
        <source>Memory growth (MiB)</source>
        <translation>Рост памяти (МиБ)</translation>
    </message>
    <message>
        <source>How much more memory the target may hold after the stage than before it.</source>
        <translation>На сколько больше памяти цель может занимать после этапа, чем до него.</translation>
    </message>
    <message>
        <source>Fresh clients</source>
        <translation>Новые клиенты</translation>
    </message>
    <message>
        <source>This many new clients must be able to connect after the stage.</source>
        <translation>Столько новых клиентов должны суметь подключиться после этапа.</translation>
    </message>
    <message>
        <source>Settle time</source>
        <translation>Выдержка</translation>
    </message>
    <message>
        <source>How long to wait after the stage before checking the gauge, the memory growth and fresh clients.</source>
        <translation>Ожидание после этапа перед этими тремя проверками.</translation>
    </message>
    <message>
        <source>Largest message (KiB)</source>
        <translation>Макс. сообщение (КиБ)</translation>
    </message>
    <message>
        <source>A larger one counts as a failure and ends its connection.</source>
        <translation>Сообщение большего размера считается сбоем и закрывает соединение.</translation>
    </message>
    <message>
        <source>the host in `url` must be written out, so that it can be confirmed before any load</source>
        <translation>хост в `url` нужно указать явно, чтобы его можно было подтвердить до подачи нагрузки</translation>
    </message>
    <message>
        <source>the stream opened but sent no event; for a quiet one set wait_for = &quot;headers&quot;</source>
        <translation>поток открылся, но не прислал событий; для молчащего потока задайте wait_for = &quot;headers&quot;</translation>
    </message>
    <message>
        <source>the stream opened but sent no `%1` event</source>
        <translation>поток открылся, но не прислал события `%1`</translation>
    </message>
    <message>
        <source>while connecting</source>
        <translation>при подключении</translation>
    </message>
    <message>
        <source>the stream ended</source>
        <translation>поток закончился</translation>
    </message>
    <message>
        <source>status %1</source>
        <translation>статус %1</translation>
    </message>
    <message>
        <source>the content type is not text/event-stream</source>
        <translation>тип содержимого — не text/event-stream</translation>
    </message>
    <message>
        <source>an event over %1 KiB, or a name or id over 2 KiB</source>
        <translation>событие больше %1 КиБ либо имя или id больше 2 КиБ</translation>
    </message>
    <message>
        <source>none in %1</source>
        <translation>ни одного за %1</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>First event</source>
        <translation>Первое событие</translation>
    </message>
    <message>
        <source>Latency is the time to an event of this name. Without it, to any event.</source>
        <translation>Задержка — время до события с этим именем. Если не задано — до любого события.</translation>
    </message>
    <message>
        <source>Heartbeat within</source>
        <translation>Ожидание пульса</translation>
    </message>
    <message>
        <source>A stream that is silent for this long counts as dropped.</source>
        <translation>Поток, который молчит столько времени, считается оборванным.</translation>
    </message>
    <message>
        <source>Heartbeat event</source>
        <translation>Событие пульса</translation>
    </message>
    <message>
        <source>Only an event of this name is a heartbeat. Without it, any comment or event ends a silence.</source>
        <translation>Пульсом считается только событие с этим именем. Если не задано, молчание прерывает любой комментарий или событие.</translation>
    </message>
    <message>
        <source>Connected after</source>
        <translation>Подключён после</translation>
    </message>
    <message>
        <source>event: the first event. headers: for a stream that may stay quiet.</source>
        <translation>event: первое событие. headers: для потока, который может молчать.</translation>
    </message>
    <message>
        <source>remove Accept-Encoding from `headers`; a compressed stream cannot be read</source>
        <translation>уберите Accept-Encoding из `headers`: сжатый поток прочитать нельзя</translation>
    </message>
    <message>
        <source>`event` has no meaning with wait_for = &quot;headers&quot;; remove one of them</source>
        <translation>`event` не имеет смысла при wait_for = &quot;headers&quot;; уберите одно из двух</translation>
    </message>
    <message>
        <source>Names it in the table of steps.</source>
        <translation>Имя в таблице шагов.</translation>
    </message>
    <message>
        <source>Phoenix event</source>
        <translation>Событие Phoenix</translation>
    </message>
    <message>
        <source>Pause after it</source>
        <translation>Пауза после</translation>
    </message>
    <message>
        <source>Only once</source>
        <translation>Только один раз</translation>
    </message>
    <message>
        <source>Part of connecting, such as signing in or subscribing. The other messages repeat in turn.</source>
        <translation>Часть подключения, например вход или подписка. Остальные сообщения повторяются по кругу.</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>Протокол</translation>
    </message>
    <message>
        <source>Phoenix topic</source>
        <translation>Топик Phoenix</translation>
    </message>
    <message>
        <source>The channel that each client joins.</source>
        <translation>Канал, в который входит каждый клиент.</translation>
    </message>
    <message>
        <source>Join payload</source>
        <translation>Данные для входа</translation>
    </message>
    <message>
        <source>Heartbeat</source>
        <translation>Пульс</translation>
    </message>
    <message>
        <source>How often to send a ping, or Phoenix&apos;s heartbeat (by default every 30 s). If one gets no answer, the connection counts as dropped.</source>
        <translation>Как часто отправлять heartbeat Phoenix (по умолчанию раз в 30 с), а без Phoenix — ping. Отсутствие ответа считается обрывом.</translation>
    </message>
    <message>
        <source>Subprotocol</source>
        <translation>Подпротокол</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>Сообщение</translation>
    </message>
    <message>
        <source>Add a message</source>
        <translation>Добавить сообщение</translation>
    </message>
    <message>
        <source>`topic` is for Phoenix Channels; set protocol = &quot;phoenix&quot;</source>
        <translation>`topic` — только для Phoenix Channels; задайте protocol = &quot;phoenix&quot;</translation>
    </message>
    <message>
        <source>`join` needs a `topic`</source>
        <translation>для `join` нужен `topic`</translation>
    </message>
    <message>
        <source>`subprotocol` holds a line break</source>
        <translation>`subprotocol` содержит перевод строки</translation>
    </message>
    <message>
        <source>an `event` needs the workload&apos;s `topic`</source>
        <translation>для `event` у нагрузки должен быть `topic`</translation>
    </message>
    <message>
        <source>messages that are sent only once must come first</source>
        <translation>однократные сообщения должны идти первыми</translation>
    </message>
    <message>
        <source>the name `%1` is taken; choose another</source>
        <translation>имя `%1` занято; выберите другое</translation>
    </message>
    <message>
        <source>WebSocket or Phoenix Channels</source>
        <translation>WebSocket или Phoenix Channels</translation>
    </message>
    <message>
        <source>the server did not agree to HTTP/2</source>
        <translation>сервер не согласился на HTTP/2</translation>
    </message>
    <message>
        <source>over %1 KiB</source>
        <translation>больше %1 КиБ</translation>
    </message>
    <message>
        <source>the headers do not end</source>
        <translation>заголовки не заканчиваются</translation>
    </message>
    <message>
        <source>%1 is not in `redirect_hosts`</source>
        <translation>%1 нет в `redirect_hosts`</translation>
    </message>
    <message>
        <source>connections: each waits for its reply before it sends again. rate: requests a second on a fixed schedule, however slow the server.</source>
        <translation>connections: каждое соединение ждёт ответа перед следующим запросом. rate: запросы в секунду по жёсткому расписанию, как бы медленно ни отвечал сервер.</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>Метод</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>Заголовки</translation>
    </message>
    <message>
        <source>Body</source>
        <translation>Тело</translation>
    </message>
    <message>
        <source>How long a request may take, from when it is due until the last byte of its reply.</source>
        <translation>От планового момента отправки запроса до последнего байта ответа.</translation>
    </message>
    <message>
        <source>Think time</source>
        <translation>Время раздумий</translation>
    </message>
    <message>
        <source>A pause after each reply, when the level counts connections.</source>
        <translation>Пауза после каждого ответа, если уровень задаёт число соединений.</translation>
    </message>
    <message>
        <source>Expected status</source>
        <translation>Ожидаемый статус</translation>
    </message>
    <message>
        <source>Any other status fails the check. Without this, every 2xx succeeds.</source>
        <translation>С любым другим статусом проверка не пройдена. Если не задано, успешен любой 2xx.</translation>
    </message>
    <message>
        <source>Body contains</source>
        <translation>Тело содержит</translation>
    </message>
    <message>
        <source>A reply without this text fails the check.</source>
        <translation>Ответ без этого текста не проходит проверку.</translation>
    </message>
    <message>
        <source>Most connections</source>
        <translation>Макс. соединений</translation>
    </message>
    <message>
        <source>With a rate, requests beyond this many wait, and the wait counts as latency.</source>
        <translation>При заданной частоте запросы сверх этого числа ждут, и ожидание входит в задержку.</translation>
    </message>
    <message>
        <source>HTTP version</source>
        <translation>Версия HTTP</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>Прокси</translation>
    </message>
    <message>
        <source>Follow redirects</source>
        <translation>Следовать редиректам</translation>
    </message>
    <message>
        <source>A chain of up to 10 counts as one request.</source>
        <translation>Цепочка длиной до 10 считается одним запросом.</translation>
    </message>
    <message>
        <source>Redirect hosts</source>
        <translation>Хосты редиректов</translation>
    </message>
    <message>
        <source>Other hosts that a redirect may lead to, between commas.</source>
        <translation>Другие хосты, на которые может вести редирект, через запятую.</translation>
    </message>
    <message>
        <source>`url` must start with http:// or https:// and name a host and a valid port</source>
        <translation>`url` должен начинаться с http:// или https:// и содержать хост и допустимый порт</translation>
    </message>
    <message>
        <source>`think_time` has no meaning with mode = &quot;rate&quot;; remove one of them</source>
        <translation>`think_time` не имеет смысла при mode = &quot;rate&quot;; уберите одно из двух</translation>
    </message>
    <message>
        <source>POST if there is a body, and otherwise GET.</source>
        <translation>POST, если есть тело, иначе GET.</translation>
    </message>
    <message>
        <source>HTTP requests</source>
        <translation>HTTP-запросы</translation>
    </message>
    <message>
        <source>`proxy` must start with http://, https://, socks5:// or socks5h:// and name a host</source>
        <translation>`proxy` должен начинаться с http://, https://, socks5:// или socks5h:// и содержать хост</translation>
    </message>
    <message>
        <source>`method` must be one word, such as GET or POST</source>
        <translation>`method` должен быть одним словом, например GET или POST</translation>
    </message>
    <message>
        <source>a HEAD request has no `body`</source>
        <translation>у запроса HEAD не бывает `body`</translation>
    </message>
    <message>
        <source>remove Content-Length and Transfer-Encoding from `headers`; the length is worked out from `body`</source>
        <translation>уберите Content-Length и Transfer-Encoding из `headers`: длина вычисляется по `body`</translation>
    </message>
    <message>
        <source>a header&apos;s name must be one word, without spaces or a colon</source>
        <translation>имя заголовка должно быть одним словом, без пробелов и двоеточия</translation>
    </message>
    <message>
        <source>header `%1` holds a line break</source>
        <translation>заголовок `%1` содержит перевод строки</translation>
    </message>
    <message>
        <source>the reply lacks the expected text</source>
        <translation>в ответе нет ожидаемого текста</translation>
    </message>
    <message>
        <source>done in %1 ms</source>
        <translation>выполнено за %1 мс</translation>
    </message>
    <message>
        <source>A pause after each journey, when the level counts users.</source>
        <translation>Пауза после каждого сценария, если уровень задаёт число пользователей.</translation>
    </message>
    <message>
        <source>How long each step may take.</source>
        <translation>Для каждого шага.</translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation>Базовый URL</translation>
    </message>
    <message>
        <source>users: each starts a journey when its last has ended. rate: journeys a second on a fixed schedule, however slow the server.</source>
        <translation>users: каждый пользователь начинает сценарий, закончив предыдущий. rate: сценарии в секунду по жёсткому расписанию, как бы медленно ни отвечал сервер.</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Веса</translation>
    </message>
    <message>
        <source>Cookies</source>
        <translation>Cookie</translation>
    </message>
    <message>
        <source>The cookies that each user starts with.</source>
        <translation>Начальный набор cookie каждого пользователя.</translation>
    </message>
    <message>
        <source>Fresh cookies</source>
        <translation>Сбрасывать cookie</translation>
    </message>
    <message>
        <source>Each journey starts as a new visitor.</source>
        <translation>Каждый сценарий начинается как визит нового посетителя.</translation>
    </message>
    <message>
        <source>Think time spread (%)</source>
        <translation>Разброс раздумий (%)</translation>
    </message>
    <message>
        <source>Each pause is up to this much shorter or longer, at random.</source>
        <translation>Каждая пауза случайно укорачивается или удлиняется в этих пределах.</translation>
    </message>
    <message>
        <source>Most users</source>
        <translation>Макс. пользователей</translation>
    </message>
    <message>
        <source>Logins a second</source>
        <translation>Входов/с</translation>
    </message>
    <message>
        <source>How fast users log in before the stage starts.</source>
        <translation>Как быстро пользователи входят перед началом этапа.</translation>
    </message>
    <message>
        <source>Finish within</source>
        <translation>Завершить за</translation>
    </message>
    <message>
        <source>How long journeys may go on after the stage has ended.</source>
        <translation>Сколько сценарии могут продолжаться после конца этапа.</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>Добавить шаг</translation>
    </message>
    <message>
        <source>sockets cannot go through the `proxy`</source>
        <translation>сокеты не могут работать через `proxy`</translation>
    </message>
    <message>
        <source>give either `form` or `value`, not both</source>
        <translation>укажите либо `form`, либо `value`, но не оба сразу</translation>
    </message>
    <message>
        <source>this step does not `extract` `%1`</source>
        <translation>в `extract` этого шага нет `%1`</translation>
    </message>
    <message>
        <source>steps with once = true must come first</source>
        <translation>однократные шаги должны идти первыми</translation>
    </message>
    <message>
        <source>a step with once = true cannot belong to a `journey`</source>
        <translation>однократный шаг не может относиться к `journey`</translation>
    </message>
    <message>
        <source>another step is named `%1`; give each its own `name`</source>
        <translation>шаг с именем `%1` уже есть; задайте каждому своё `name`</translation>
    </message>
    <message>
        <source>this step needs an earlier one of kind `%1`</source>
        <translation>перед этим шагом нужен шаг типа `%1`</translation>
    </message>
    <message>
        <source>this step needs a `phoenix_join` with a `url`</source>
        <translation>этому шагу нужен `phoenix_join` с `url`</translation>
    </message>
    <message>
        <source>`url` must start with http:// or https://, name a host and have no query</source>
        <translation>`url` должен начинаться с http:// или https://, содержать хост и не иметь строки запроса</translation>
    </message>
    <message>
        <source>`fresh_cookies` would undo the login that the steps with once = true make</source>
        <translation>`fresh_cookies` отменил бы результат однократных шагов</translation>
    </message>
    <message>
        <source>a mix takes at most %1 journeys</source>
        <translation>сценариев в смеси может быть не больше %1</translation>
    </message>
    <message>
        <source>no step belongs to a journey named `%1`</source>
        <translation>к сценарию `%1` не относится ни один шаг</translation>
    </message>
    <message>
        <source>the weight of `%1` must be a whole number from 1</source>
        <translation>вес `%1` должен быть целым числом от 1</translation>
    </message>
    <message>
        <source>each worker needs a user of its own; lower `workers`</source>
        <translation>каждому воркеру нужен свой пользователь; уменьшите `workers`</translation>
    </message>
    <message>
        <source>no user was free</source>
        <translation>не было свободного пользователя</translation>
    </message>
    <message>
        <source>`%1`: %2</source>
        <translation>`%1`: %2</translation>
    </message>
    <message>
        <source>A URL that starts with a slash is appended to the workload&apos;s base URL.</source>
        <translation>Если начинается с косой черты, добавляется к URL нагрузки.</translation>
    </message>
    <message>
        <source>Form fields</source>
        <translation>Поля формы</translation>
    </message>
    <message>
        <source>Reply contains</source>
        <translation>Ответ содержит</translation>
    </message>
    <message>
        <source>Extract</source>
        <translation>Извлечь</translation>
    </message>
    <message>
        <source>Expected values</source>
        <translation>Ожидаемые значения</translation>
    </message>
    <message>
        <source>What the extracted values must be.</source>
        <translation>Какими должны быть извлечённые значения.</translation>
    </message>
    <message>
        <source>Leave it out to join another channel on the socket that is open.</source>
        <translation>Оставьте пустым, чтобы войти в другой канал на уже открытом сокете.</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>Топик</translation>
    </message>
    <message>
        <source>The default is the topic that was joined last.</source>
        <translation>Если не задан — тот, в который вошли последним.</translation>
    </message>
    <message>
        <source>The address of the LiveView socket. The step joins the view of the page that the last HTTP step loaded.</source>
        <translation>Сокет. Представление берётся со страницы, загруженной последним HTTP-шагом.</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Тип</translation>
    </message>
    <message>
        <source>The kind of event. With form fields, it is a form event.</source>
        <translation>С полями формы это будет событие формы.</translation>
    </message>
    <message>
        <source>Component</source>
        <translation>Компонент</translation>
    </message>
    <message>
        <source>The number in the element&apos;s phx-target.</source>
        <translation>Число из атрибута phx-target элемента.</translation>
    </message>
    <message>
        <source>A pause after the step.</source>
        <translation>Пауза после шага.</translation>
    </message>
    <message>
        <source>Journey</source>
        <translation>Сценарий</translation>
    </message>
    <message>
        <source>In a mix of journeys, the one that this step belongs to. Without it, the step is part of all of them.</source>
        <translation>Сценарий смеси, к которому относится шаг. Если не задан, шаг входит во все.</translation>
    </message>
    <message>
        <source>the link is not an address</source>
        <translation>ссылка не является адресом</translation>
    </message>
    <message>
        <source>the reply has no value for `%1`</source>
        <translation>в ответе нет значения для `%1`</translation>
    </message>
    <message>
        <source>{{%1}} is %2</source>
        <translation>{{%1}} = %2</translation>
    </message>
    <message>
        <source>`%1` is not the expected value</source>
        <translation>значение `%1` не совпадает с ожидаемым</translation>
    </message>
    <message>
        <source>`%1` is the expected value</source>
        <translation>значение `%1` совпадает с ожидаемым</translation>
    </message>
    <message>
        <source>the reply has the expected text</source>
        <translation>в ответе есть ожидаемый текст</translation>
    </message>
    <message>
        <source>the page has no LiveView</source>
        <translation>на странице нет LiveView</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>Скрипт</translation>
    </message>
    <message>
        <source>users: k6&apos;s virtual users. rate: iterations a second on a fixed schedule.</source>
        <translation>users: виртуальные пользователи k6. rate: итерации в секунду по жёсткому расписанию.</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Окружение</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Функция</translation>
    </message>
    <message>
        <source>The exported function to run.</source>
        <translation>Экспортируемая функция, которую нужно запускать.</translation>
    </message>
    <message>
        <source>With a rate, k6 drops an iteration when all of these are busy.</source>
        <translation>При заданной частоте k6 пропускает итерацию, если все они заняты.</translation>
    </message>
    <message>
        <source>How long iterations may go on after the stage has ended.</source>
        <translation>Сколько итерации могут продолжаться после конца этапа.</translation>
    </message>
    <message>
        <source>A k6 script</source>
        <translation>Скрипт k6</translation>
    </message>
    <message>
        <source>gRPC status %1</source>
        <translation>статус gRPC %1</translation>
    </message>
    <message>
        <source>`k6` is not on PATH. See https://grafana.com/docs/k6/latest/set-up/install-k6/</source>
        <translation>`k6` нет в PATH. См. https://grafana.com/docs/k6/latest/set-up/install-k6/</translation>
    </message>
    <message>
        <source>there is no temporary folder for k6&apos;s output</source>
        <translation>нет временной папки для вывода k6</translation>
    </message>
    <message>
        <source>the script exports no function `%1`; name one with `function`</source>
        <translation>скрипт не экспортирует функцию `%1`; укажите нужную в `function`</translation>
    </message>
    <message>
        <source>%1 could not be started (%2)</source>
        <translation>не удалось запустить %1 (%2)</translation>
    </message>
    <message>
        <source>k6 ended with status %1: %2</source>
        <translation>k6 завершился с кодом %1: %2</translation>
    </message>
    <message>
        <source>k6 reported nothing; no iteration of the script ended in time</source>
        <translation>k6 ничего не сообщил: ни одна итерация скрипта не завершилась вовремя</translation>
    </message>
    <message>
        <source>Send audio</source>
        <translation>Отправлять звук</translation>
    </message>
    <message>
        <source>Send video</source>
        <translation>Отправлять видео</translation>
    </message>
    <message>
        <source>Simulcast</source>
        <translation>Simulcast</translation>
    </message>
    <message>
        <source>Video codec</source>
        <translation>Видеокодек</translation>
    </message>
    <message>
        <source>Top layer</source>
        <translation>Верхний слой</translation>
    </message>
    <message>
        <source>People who join each room per second. lk cannot go faster than 10.</source>
        <translation>В каждой комнате. Для lk предел — 10.</translation>
    </message>
    <message>
        <source>`audio` and `video` cannot both be off</source>
        <translation>нельзя отключить и `audio`, и `video`</translation>
    </message>
    <message>
        <source>LiveKit&apos;s own load tester</source>
        <translation>Штатный тестер LiveKit</translation>
    </message>
    <message>
        <source>`lk` is not on PATH. Get it from https://github.com/livekit/livekit-cli/releases, or use the `webrtc` workload, which needs no other program</source>
        <translation>`lk` нет в PATH. Скачайте его с https://github.com/livekit/livekit-cli/releases или используйте нагрузку `webrtc`, которой не нужны другие программы</translation>
    </message>
    <message>
        <source>lk did not print its tables</source>
        <translation>lk не вывел свои таблицы</translation>
    </message>
    <message>
        <source>lk did not finish connecting</source>
        <translation>lk не завершил подключение</translation>
    </message>
    <message>
        <source>%1 stopped answering</source>
        <translation>%1 перестал отвечать</translation>
    </message>
    <message>
        <source>lk ended with status %1 and no report: %2</source>
        <translation>lk завершился с кодом %1 без отчёта: %2</translation>
    </message>
    <message>
        <source>The server&apos;s signalling address.</source>
        <translation>Адрес сигнализации сервера.</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>Ключ API</translation>
    </message>
    <message>
        <source>API secret</source>
        <translation>Секрет API</translation>
    </message>
    <message>
        <source>Take it from the environment, so that it is never stored.</source>
        <translation>Берите его из окружения, чтобы он не сохранялся.</translation>
    </message>
    <message>
        <source>`url` must start with ws://, wss://, http:// or https:// and name a host</source>
        <translation>`url` должен начинаться с ws://, wss://, http:// или https:// и содержать хост</translation>
    </message>
    <message>
        <source>LiveKit needs `%1`; for example %1 = &quot;${env:LIVEKIT_%2}&quot;</source>
        <translation>для LiveKit нужен `%1`; например, %1 = &quot;${env:LIVEKIT_%2}&quot;</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>Раскладка</translation>
    </message>
    <message>
        <source>Which videos each subscriber receives. speaker: one large and five small. 3x3: nine medium. The other layouts: small ones.</source>
        <translation>Кого видит каждый подписчик. speaker: одно большое видео и пять малых. 3x3: девять средних. Остальные раскладки: малые.</translation>
    </message>
    <message>
        <source>Joins a second</source>
        <translation>Входов/с</translation>
    </message>
    <message>
        <source>A fixed number, instead of the stage&apos;s level.</source>
        <translation>Фиксированное число вместо уровня этапа.</translation>
    </message>
    <message>
        <source>Publishers</source>
        <translation>Издатели</translation>
    </message>
    <message>
        <source>Subscribers</source>
        <translation>Подписчики</translation>
    </message>
    <message>
        <source>How many equal rooms there are. The default is one, or as many as the level if their size is fixed.</source>
        <translation>Все заполняются одинаково. Если не задано, комната одна, а при фиксированном размере их число равно уровню.</translation>
    </message>
    <message numerus="yes">
        <source>%n byte(s) that are not text</source>
        <translation>
            <numerusform>%n байт нетекстовых данных</numerusform>
            <numerusform>%n байта нетекстовых данных</numerusform>
            <numerusform>%n байт нетекстовых данных</numerusform>
        </translation>
    </message>
    <message>
        <source>Payload of each publisher&apos;s track. Zero leaves the track out.</source>
        <translation>Полезный битрейт трека каждого издателя. Ноль отключает трек.</translation>
    </message>
    <message>
        <source>Relay</source>
        <translation>Ретранслятор</translation>
    </message>
    <message>
        <source>The UDP host and port of a relay such as kneepoint-demo&apos;s.</source>
        <translation>Хост и UDP-порт ретранслятора, например из kneepoint-demo.</translation>
    </message>
    <message>
        <source>Audio (kbit/s)</source>
        <translation>Звук (кбит/с)</translation>
    </message>
    <message>
        <source>Video (kbit/s)</source>
        <translation>Видео (кбит/с)</translation>
    </message>
    <message>
        <source>`relay` must be a host and a port, such as &quot;127.0.0.1:5004&quot;</source>
        <translation>`relay`: ожидаются хост и порт, например &quot;127.0.0.1:5004&quot;</translation>
    </message>
    <message>
        <source>`audio_kbps` and `video_kbps` cannot both be zero</source>
        <translation>`audio_kbps` и `video_kbps` не могут оба быть нулевыми</translation>
    </message>
    <message>
        <source>RTP media through a relay</source>
        <translation>Медиа RTP через ретранслятор</translation>
    </message>
    <message>
        <source>Accounts</source>
        <translation>Учётные записи</translation>
    </message>
    <message>
        <source>A CSV file with a row for each user. Write {{column}} to use a value. The file is never stored.</source>
        <translation>Файл CSV со строкой на каждого пользователя. Значение подставляется через {{column}}. Сам файл не сохраняется.</translation>
    </message>
    <message>
        <source>Share accounts</source>
        <translation>Общие учётные записи</translation>
    </message>
    <message>
        <source>Lets users beyond the file&apos;s last row start again at its first.</source>
        <translation>Если пользователей больше, чем строк в файле, строки берутся снова с первой.</translation>
    </message>
    <message>
        <source>, because each user needs an account; add rows, or set share_accounts = true</source>
        <translation>, по числу учётных записей; добавьте строки или задайте share_accounts = true</translation>
    </message>
    <message>
        <source>`json:` takes a path such as items[0].id</source>
        <translation>`json:` принимает путь, например items[0].id</translation>
    </message>
    <message>
        <source>a rule starts with json:, html:, header:, cookie: or regex:, as in &quot;json: items[0].id&quot;</source>
        <translation>правило начинается с json:, html:, header:, cookie: или regex:, например &quot;json: items[0].id&quot;</translation>
    </message>
    <message>
        <source>`html:` takes tags, #ids, .classes and [attributes], as in input[name=token]@value, or XPath</source>
        <translation>`html:` принимает теги, #id, .классы и [атрибуты], например input[name=token]@value, либо XPath</translation>
    </message>
    <message>
        <source>`url` must start with %1:// and name a host and a valid port</source>
        <translation>`url` должен начинаться с %1:// и содержать хост и допустимый порт</translation>
    </message>
    <message>
        <source>:// or </source>
        <translation>:// или </translation>
    </message>
    <message>
        <source>Send</source>
        <translation>Отправить</translation>
    </message>
    <message>
        <source>The reply is the next message with this text. A Phoenix reply is found by its reference, and must contain it.</source>
        <translation>Ответом считается следующее сообщение с этим текстом. Ответ Phoenix определяется по ref и должен содержать этот текст.</translation>
    </message>
    <message>
        <source>Wait for a reply</source>
        <translation>Ждать ответа</translation>
    </message>
    <message>
        <source>a message needs something to `send` or to `expect`</source>
        <translation>сообщению нужен `send` или `expect`</translation>
    </message>
    <message>
        <source>`expect` has no meaning with wait = false; remove one of them</source>
        <translation>`expect` не имеет смысла при wait = false; уберите одно из двух</translation>
    </message>
    <message>
        <source>`event` is for Phoenix Channels; set protocol = &quot;phoenix&quot;</source>
        <translation>`event` — только для Phoenix Channels; задайте protocol = &quot;phoenix&quot;</translation>
    </message>
    <message>
        <source>a Phoenix message needs an `event`</source>
        <translation>сообщению Phoenix нужен `event`</translation>
    </message>
    <message>
        <source>the server answered `%1`</source>
        <translation>сервер ответил `%1`</translation>
    </message>
    <message>
        <source>`%1` must be JSON, such as {&quot;text&quot;: &quot;hello&quot;}</source>
        <translation>`%1`: ожидается JSON, например {&quot;text&quot;: &quot;hello&quot;}</translation>
    </message>
    <message>
        <source>`ca_file` holds no certificate in PEM form</source>
        <translation>в `ca_file` нет сертификата в формате PEM</translation>
    </message>
    <message>
        <source>the server does not take Opus and VP8</source>
        <translation>сервер не принимает Opus и VP8</translation>
    </message>
    <message>
        <source>no answer within `join_timeout`</source>
        <translation>нет ответа за время `join_timeout`</translation>
    </message>
    <message>
        <source>Janus error %1: %2</source>
        <translation>ошибка Janus %1: %2</translation>
    </message>
    <message>
        <source>Janus hung up: %1</source>
        <translation>Janus разорвал соединение: %1</translation>
    </message>
    <message>
        <source>LiveKit sent the participant away, with reason %1</source>
        <translation>LiveKit отключил участника, причина: %1</translation>
    </message>
    <message>
        <source>the certificate is not the one that the server announced</source>
        <translation>сертификат не совпадает с объявленным сервером</translation>
    </message>
    <message>
        <source>no SRTP cipher in common</source>
        <translation>нет общего шифра SRTP</translation>
    </message>
    <message>
        <source>the server closed the media connection</source>
        <translation>сервер закрыл медиасоединение</translation>
    </message>
    <message>
        <source>no session description came</source>
        <translation>описание сеанса не получено</translation>
    </message>
    <message>
        <source>timed out</source>
        <translation>тайм-аут</translation>
    </message>
    <message>
        <source>the server offered no UDP address</source>
        <translation>сервер не предложил UDP-адрес</translation>
    </message>
    <message>
        <source>no answer from %1</source>
        <translation>нет ответа от %1</translation>
    </message>
    <message>
        <source>libsrtp could not set up a session</source>
        <translation>libsrtp не удалось создать сеанс</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Сервер</translation>
    </message>
    <message>
        <source>Everyone publishes</source>
        <translation>Публикуют все</translation>
    </message>
    <message>
        <source>The level counts people who each send, and receive the others.</source>
        <translation>Уровень задаёт число участников, каждый из которых отправляет своё и принимает от остальных.</translation>
    </message>
    <message>
        <source>Zero leaves the track out.</source>
        <translation>Ноль отключает трек.</translation>
    </message>
    <message>
        <source>Video layers (kbit/s)</source>
        <translation>Слои видео (кбит/с)</translation>
    </message>
    <message>
        <source>One to three simulcast layers, lowest first. Zero leaves the track out.</source>
        <translation>От одного до трёх слоёв simulcast, начиная с нижнего. Ноль отключает трек.</translation>
    </message>
    <message>
        <source>People who start to join each second.</source>
        <translation>Сколько участников начинают вход каждую секунду.</translation>
    </message>
    <message>
        <source>Join timeout</source>
        <translation>Тайм-аут входа</translation>
    </message>
    <message>
        <source>For connecting, and for the tracks to arrive.</source>
        <translation>Для подключения и получения треков.</translation>
    </message>
    <message>
        <source>Janus admin key</source>
        <translation>Админ-ключ Janus</translation>
    </message>
    <message>
        <source>If the videoroom needs one to create a room.</source>
        <translation>Если videoroom требует его для создания комнаты.</translation>
    </message>
    <message>
        <source>`video_kbps` takes one to three rising bitrates of %1 or more, or [0] for no video</source>
        <translation>`video_kbps` принимает от одного до трёх возрастающих битрейтов не ниже %1 либо [0], если видео не нужно</translation>
    </message>
    <message>
        <source>`audio_kbps` must be %1 or more, or zero if there is video</source>
        <translation>`audio_kbps`: ожидается не меньше %1 либо ноль, если есть видео</translation>
    </message>
    <message>
        <source>a room in which everyone publishes needs two people</source>
        <translation>в комнате, где публикуют все, нужны хотя бы два участника</translation>
    </message>
    <message>
        <source>with `everyone_publishes`, `publishers` is the room&apos;s size; remove `subscribers`</source>
        <translation>при `everyone_publishes` размер комнаты задаёт `publishers`; уберите `subscribers`</translation>
    </message>
    <message>
        <source>WebRTC through LiveKit or Janus</source>
        <translation>WebRTC через LiveKit или Janus</translation>
    </message>
    <message>
        <source>no matching reply in %1</source>
        <translation>нет подходящего ответа за %1</translation>
    </message>
    <message>
        <source>the channel closed</source>
        <translation>канал закрылся</translation>
    </message>
    <message>
        <source>the channel crashed</source>
        <translation>канал аварийно завершился</translation>
    </message>
    <message>
        <source>a heartbeat was not answered</source>
        <translation>нет ответа на пульс</translation>
    </message>
    <message>
        <source>HTTP %1 %2</source>
        <translation>HTTP %1 %2</translation>
    </message>
    <message>
        <source>no WebSocket handshake: %1</source>
        <translation>нет рукопожатия WebSocket: %1</translation>
    </message>
    <message>
        <source>close code %1</source>
        <translation>код закрытия %1</translation>
    </message>
    <message>
        <source>no close frame</source>
        <translation>нет кадра закрытия</translation>
    </message>
    <message>
        <source>this worker has no workload of kind `%1`</source>
        <translation>этот воркер не поддерживает нагрузку типа `%1`</translation>
    </message>
    <message>
        <source>connection refused</source>
        <translation>в соединении отказано</translation>
    </message>
    <message>
        <source>server unreachable</source>
        <translation>сервер недоступен</translation>
    </message>
    <message>
        <source>host name not found</source>
        <translation>имя хоста не найдено</translation>
    </message>
    <message>
        <source>TLS handshake failed</source>
        <translation>сбой рукопожатия TLS</translation>
    </message>
    <message>
        <source>connection closed before a whole reply</source>
        <translation>соединение закрыто до конца ответа</translation>
    </message>
    <message>
        <source>malformed reply</source>
        <translation>некорректный ответ</translation>
    </message>
    <message>
        <source>redirect not followed</source>
        <translation>редирект не выполнен</translation>
    </message>
    <message>
        <source>due but never sent</source>
        <translation>запланировано, но не отправлено</translation>
    </message>
    <message>
        <source>unanswered at the end</source>
        <translation>нет ответа к концу этапа</translation>
    </message>
    <message>
        <source>the server refused the credentials</source>
        <translation>сервер не принял учётные данные</translation>
    </message>
    <message>
        <source>the server turned the request down</source>
        <translation>сервер отклонил запрос</translation>
    </message>
    <message>
        <source>signalling failed</source>
        <translation>сбой сигнализации</translation>
    </message>
    <message>
        <source>ICE found no UDP path to the server</source>
        <translation>ICE не нашёл UDP-путь к серверу</translation>
    </message>
    <message>
        <source>DTLS handshake failed</source>
        <translation>сбой рукопожатия DTLS</translation>
    </message>
    <message>
        <source>the server dropped the connection</source>
        <translation>сервер оборвал соединение</translation>
    </message>
    <message>
        <source>connection reset</source>
        <translation>соединение сброшено</translation>
    </message>
    <message>
        <source>message too large</source>
        <translation>слишком большое сообщение</translation>
    </message>
    <message>
        <source>no heartbeat in time</source>
        <translation>пульс не пришёл вовремя</translation>
    </message>
    <message>
        <source>the script failed</source>
        <translation>сбой скрипта</translation>
    </message>
    <message>
        <source>the generator&apos;s buffers for unfinished messages were full</source>
        <translation>у генератора заполнились буферы незавершённых сообщений</translation>
    </message>
    <message>
        <source>the generator ran out of open files</source>
        <translation>генератор исчерпал лимит открытых файлов</translation>
    </message>
    <message>
        <source>the generator ran out of local ports</source>
        <translation>у генератора закончились локальные порты</translation>
    </message>
    <message>
        <source>the generator&apos;s send buffer was full</source>
        <translation>у генератора заполнился буфер отправки</translation>
    </message>
    <message>
        <source>network error</source>
        <translation>ошибка сети</translation>
    </message>
    <message>
        <source>Check that the server is running and listens on that port.</source>
        <translation>Проверьте, что сервер запущен и слушает этот порт.</translation>
    </message>
    <message>
        <source>Check that no firewall blocks the server&apos;s UDP ports, and that it announces an address that can be reached.</source>
        <translation>Проверьте, что межсетевой экран не блокирует UDP-порты сервера и что сервер объявляет доступный адрес.</translation>
    </message>
    <message>
        <source>Check `server` and `url`, and see the server&apos;s log.</source>
        <translation>Проверьте `server` и `url` и посмотрите журнал сервера.</translation>
    </message>
    <message>
        <source>Raise the hard limit on open files (`ulimit -Hn`), or add workers.</source>
        <translation>Поднимите жёсткий лимит открытых файлов (`ulimit -Hn`) или добавьте воркеры.</translation>
    </message>
    <message>
        <source>Widen `net.ipv4.ip_local_port_range`, or use fewer connections.</source>
        <translation>Расширьте `net.ipv4.ip_local_port_range` или уменьшите число соединений.</translation>
    </message>
    <message>
        <source>Raise `net.core.wmem_max`, or use a faster link.</source>
        <translation>Увеличьте `net.core.wmem_max` или используйте более быстрый канал.</translation>
    </message>
    <message>
        <source>Add workers, or lower `max_message_kib`.</source>
        <translation>Добавьте воркеры или уменьшите `max_message_kib`.</translation>
    </message>
    <message>
        <source>Check the workload&apos;s address, and that the server is running.</source>
        <translation>Проверьте адрес в нагрузке и убедитесь, что сервер запущен.</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>мс</translation>
    </message>
    <message>
        <source>cores</source>
        <translation>ядра</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>Запросы</translation>
    </message>
    <message>
        <source>Warm-up requests</source>
        <translation>Запросы прогрева</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Поток</translation>
    </message>
    <message>
        <source>per s</source>
        <translation>1/с</translation>
    </message>
    <message>
        <source>Transport errors</source>
        <translation>Ошибки транспорта</translation>
    </message>
    <message>
        <source>Non-2xx</source>
        <translation>Не 2xx</translation>
    </message>
    <message>
        <source>Failed checks</source>
        <translation>Сбои проверок</translation>
    </message>
    <message>
        <source>Waited for a connection</source>
        <translation>Ожидание соединения</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>Потери</translation>
    </message>
    <message>
        <source>Loss after repair</source>
        <translation>Потери после восст.</translation>
    </message>
    <message>
        <source>Discarded frames</source>
        <translation>Отброшенные кадры</translation>
    </message>
    <message>
        <source>Failed joins</source>
        <translation>Сбои входа</translation>
    </message>
    <message>
        <source>Cut off</source>
        <translation>Отключения</translation>
    </message>
    <message>
        <source>Missing tracks</source>
        <translation>Недостающие треки</translation>
    </message>
    <message>
        <source>Video on a lower layer</source>
        <translation>Видео слоем ниже</translation>
    </message>
    <message>
        <source>Freezes</source>
        <translation>Замирания</translation>
    </message>
    <message>
        <source>Join p50</source>
        <translation>Вход p50</translation>
    </message>
    <message>
        <source>Join p95</source>
        <translation>Вход p95</translation>
    </message>
    <message>
        <source>Signalling</source>
        <translation>Сигнализация</translation>
    </message>
    <message>
        <source>ICE</source>
        <translation>ICE</translation>
    </message>
    <message>
        <source>DTLS</source>
        <translation>DTLS</translation>
    </message>
    <message>
        <source>First packet</source>
        <translation>Первый пакет</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>p75</source>
        <translation>p75</translation>
    </message>
    <message>
        <source>p90</source>
        <translation>p90</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>Slowest</source>
        <translation>Макс.</translation>
    </message>
    <message>
        <source>Mean latency</source>
        <translation>Ср. задержка</translation>
    </message>
    <message>
        <source>Fastest</source>
        <translation>Мин.</translation>
    </message>
    <message>
        <source>Mean time from sending to reply</source>
        <translation>Ср. время от отправки до ответа</translation>
    </message>
    <message>
        <source>p50 of failures</source>
        <translation>p50 сбоев</translation>
    </message>
    <message>
        <source>p95 of failures</source>
        <translation>p95 сбоев</translation>
    </message>
    <message>
        <source>p99 of failures</source>
        <translation>p99 сбоев</translation>
    </message>
    <message>
        <source>Slowest failure</source>
        <translation>Самый долгий сбой</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>Джиттер</translation>
    </message>
    <message>
        <source>Tracks expected</source>
        <translation>Треков ожидалось</translation>
    </message>
    <message>
        <source>Tracks received</source>
        <translation>Треков получено</translation>
    </message>
    <message>
        <source>Packets expected</source>
        <translation>Пакетов ожидалось</translation>
    </message>
    <message>
        <source>Packets lost</source>
        <translation>Пакетов потеряно</translation>
    </message>
    <message>
        <source>Duplicates</source>
        <translation>Дубликаты</translation>
    </message>
    <message>
        <source>Reordered</source>
        <translation>Не по порядку</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>Приём</translation>
    </message>
    <message>
        <source>Mbit/s</source>
        <translation>Мбит/с</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>Отправка</translation>
    </message>
    <message>
        <source>Generator CPU</source>
        <translation>CPU генератора</translation>
    </message>
    <message>
        <source>Worker lag p99</source>
        <translation>Лаг воркера p99</translation>
    </message>
    <message>
        <source>Dropped by the generator</source>
        <translation>Отброшено генератором</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Подключено</translation>
    </message>
    <message>
        <source>Connections opened</source>
        <translation>Соединений открыто</translation>
    </message>
    <message>
        <source>Reconnects</source>
        <translation>Переподключения</translation>
    </message>
    <message>
        <source>Drops</source>
        <translation>Обрывы</translation>
    </message>
    <message>
        <source>Time without a connection</source>
        <translation>Время без соединения</translation>
    </message>
    <message>
        <source>Messages sent</source>
        <translation>Сообщений отправлено</translation>
    </message>
    <message>
        <source>Heartbeats</source>
        <translation>Сигналы пульса</translation>
    </message>
    <message>
        <source>Longest heartbeat gap</source>
        <translation>Макс. пауза пульса</translation>
    </message>
    <message>
        <source>Connect p50</source>
        <translation>Подключение p50</translation>
    </message>
    <message>
        <source>Connect p95</source>
        <translation>Подключение p95</translation>
    </message>
    <message>
        <source>Slowest connect</source>
        <translation>Подключение, макс.</translation>
    </message>
    <message>
        <source>Journeys</source>
        <translation>Сценарии</translation>
    </message>
    <message>
        <source>Journeys that failed</source>
        <translation>Сценарии со сбоем</translation>
    </message>
    <message>
        <source>Journeys cut short</source>
        <translation>Прерванные сценарии</translation>
    </message>
    <message>
        <source>Warm-up journeys</source>
        <translation>Сценарии прогрева</translation>
    </message>
    <message>
        <source>Warm-up journeys not completed</source>
        <translation>Незаверш. сценарии прогрева</translation>
    </message>
    <message>
        <source>Journeys completed</source>
        <translation>Завершено сценариев</translation>
    </message>
    <message>
        <source>Failed journeys</source>
        <translation>Сбои сценариев</translation>
    </message>
    <message>
        <source>Journey p50</source>
        <translation>Сценарий p50</translation>
    </message>
    <message>
        <source>Journey p95</source>
        <translation>Сценарий p95</translation>
    </message>
    <message>
        <source>Peak CPU</source>
        <translation>Пик CPU</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Память</translation>
    </message>
    <message>
        <source>MiB</source>
        <translation>МиБ</translation>
    </message>
    <message>
        <source>Memory at the start</source>
        <translation>Память в начале</translation>
    </message>
    <message>
        <source>Memory at the end</source>
        <translation>Память в конце</translation>
    </message>
    <message>
        <source>Growth in the last third</source>
        <translation>Рост в последней трети</translation>
    </message>
    <message>
        <source>Memory after the load</source>
        <translation>Память после нагрузки</translation>
    </message>
    <message>
        <source>Time after the load</source>
        <translation>Время после нагрузки</translation>
    </message>
    <message>
        <source>s</source>
        <translation>с</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Потоки ОС</translation>
    </message>
    <message>
        <source>Other processes</source>
        <translation>Другие процессы</translation>
    </message>
    <message>
        <source>Steal time</source>
        <translation>Steal time</translation>
    </message>
    <message>
        <source>`%1` is missing or out of range</source>
        <translation>`%1` отсутствует или вне допустимого диапазона</translation>
    </message>
    <message>
        <source>Getting clients ready: %1 of %2</source>
        <translation>Подготовка клиентов: %1 из %2</translation>
    </message>
    <message numerus="yes">
        <source>Getting %n client(s) ready</source>
        <translation>
            <numerusform>Подготовка: %n клиент</numerusform>
            <numerusform>Подготовка: %n клиента</numerusform>
            <numerusform>Подготовка: %n клиентов</numerusform>
        </translation>
    </message>
    <message>
        <source>`protocol` is not %1</source>
        <translation>`protocol` не равен %1</translation>
    </message>
    <message>
        <source>a histogram is inconsistent</source>
        <translation>гистограмма противоречива</translation>
    </message>
    <message>
        <source>there is no cgroup %1 with CPU accounting</source>
        <translation>нет cgroup %1 с учётом CPU</translation>
    </message>
    <message>
        <source>more than %1 cgroups match</source>
        <translation>число подходящих cgroup превышает %1</translation>
    </message>
    <message>
        <source>give either `unit` or `path`</source>
        <translation>укажите либо `unit`, либо `path`</translation>
    </message>
    <message>
        <source>systemd unit</source>
        <translation>Юнит systemd</translation>
    </message>
    <message>
        <source>A service of the system. A * matches several, as replicas.</source>
        <translation>Системная служба. Знак * выбирает несколько как реплики.</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>Путь</translation>
    </message>
    <message>
        <source>Instead of a unit: the group within the hierarchy. Its last part may hold a *.</source>
        <translation>Вместо юнита: группа в иерархии. В последней части допустим знак *.</translation>
    </message>
    <message>
        <source>Mounted at</source>
        <translation>Точка монтирования</translation>
    </message>
    <message>
        <source>A cgroup or systemd service</source>
        <translation>cgroup или служба systemd</translation>
    </message>
    <message>
        <source>the Docker host must start with unix:// or tcp://; forward the socket of an ssh:// one with ssh -L</source>
        <translation>хост Docker должен начинаться с unix:// или tcp://; для ssh:// пробросьте сокет через ssh -L</translation>
    </message>
    <message>
        <source>this user may not use %1; join the group that owns it</source>
        <translation>у этого пользователя нет доступа к %1; добавьте его в группу-владельца</translation>
    </message>
    <message>
        <source>Docker at %1: %2</source>
        <translation>Docker по адресу %1: %2</translation>
    </message>
    <message>
        <source>no running container matches</source>
        <translation>нет подходящих запущенных контейнеров</translation>
    </message>
    <message>
        <source>give a `container`, a `label`, a `project` or a `service`</source>
        <translation>укажите `container`, `label`, `project` или `service`</translation>
    </message>
    <message>
        <source>Containers</source>
        <translation>Контейнеры</translation>
    </message>
    <message>
        <source>Container names, separated by commas. A * matches any text.</source>
        <translation>Имена через запятую. Знак * выбирает несколько.</translation>
    </message>
    <message>
        <source>Compose project</source>
        <translation>Проект Compose</translation>
    </message>
    <message>
        <source>Compose service</source>
        <translation>Сервис Compose</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>Метки</translation>
    </message>
    <message>
        <source>Docker labels, separated by commas. A container must have them all.</source>
        <translation>Через запятую. У контейнера должны быть все.</translation>
    </message>
    <message>
        <source>Docker host</source>
        <translation>Хост Docker</translation>
    </message>
    <message>
        <source>Without it: DOCKER_HOST, or the usual socket of Docker or Podman.</source>
        <translation>Если не задан: DOCKER_HOST или стандартный сокет Docker либо Podman.</translation>
    </message>
    <message>
        <source>Docker or Podman containers</source>
        <translation>Контейнеры Docker или Podman</translation>
    </message>
    <message>
        <source>The target is ready when this answers with a status from 200 to 299.</source>
        <translation>Готовность — это ответ со статусом 200.</translation>
    </message>
    <message>
        <source>Who answered: header</source>
        <translation>Кто ответил: заголовок</translation>
    </message>
    <message>
        <source>Who answered: JSON key</source>
        <translation>Кто ответил: ключ JSON</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>Повторы</translation>
    </message>
    <message>
        <source>A poll counts as failed only if this many retries fail too.</source>
        <translation>Опрос считается неудачным, только если не удались и они.</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Интервал</translation>
    </message>
    <message>
        <source>Retry after</source>
        <translation>Повтор через</translation>
    </message>
    <message>
        <source>Stable for</source>
        <translation>Без сбоев</translation>
    </message>
    <message>
        <source>An outage is over once no attempt has failed for this long.</source>
        <translation>Простой окончен, если столько времени не было неудачных попыток.</translation>
    </message>
    <message>
        <source>A readiness poll</source>
        <translation>Опрос готовности</translation>
    </message>
    <message>
        <source>it cannot listen on port %1 (%2)</source>
        <translation>не удалось открыть порт %1 (%2)</translation>
    </message>
    <message>
        <source>it got a request that is not a notification of at most 1 MiB with `alerts`</source>
        <translation>получен запрос, не являющийся уведомлением с `alerts` размером до 1 МиБ</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Порт</translation>
    </message>
    <message>
        <source>The port on 127.0.0.1 to listen on. Give Alertmanager this address, with send_resolved.</source>
        <translation>На 127.0.0.1. Укажите этот адрес в Alertmanager, включив send_resolved.</translation>
    </message>
    <message>
        <source>A receiver of alerts</source>
        <translation>Приёмник оповещений</translation>
    </message>
    <message>
        <source>the reply is larger than %1 MiB</source>
        <translation>ответ больше %1 МиБ</translation>
    </message>
    <message>
        <source>status %1; check `username`, `password` and `headers`</source>
        <translation>статус %1; проверьте `username`, `password` и `headers`</translation>
    </message>
    <message>
        <source>a query must give rows, and at most %1</source>
        <translation>запрос должен возвращать строки, не больше %1</translation>
    </message>
    <message>
        <source>PostgreSQL did not answer in time</source>
        <translation>PostgreSQL не ответил вовремя</translation>
    </message>
    <message>
        <source>it cannot rank SQL statements; add pg_stat_statements to shared_preload_libraries, restart, and run CREATE EXTENSION pg_stat_statements in this database</source>
        <translation>рейтинг запросов недоступен; добавьте pg_stat_statements в shared_preload_libraries, перезапустите сервер и выполните в этой базе CREATE EXTENSION pg_stat_statements</translation>
    </message>
    <message>
        <source>it cannot rank SQL statements: %1</source>
        <translation>рейтинг запросов недоступен: %1</translation>
    </message>
    <message>
        <source>`%1` matches %2 tables, where it must match 1 to %3</source>
        <translation>под `%1` подходит таблиц: %2, а должно быть от 1 до %3</translation>
    </message>
    <message>
        <source>it cannot count a table; run GRANT SELECT ON %1 TO &quot;%2&quot;</source>
        <translation>не удалось подсчитать строки таблицы; выполните GRANT SELECT ON %1 TO &quot;%2&quot;</translation>
    </message>
    <message>
        <source>`url` must be like postgresql://user@host/database, or host=... dbname=...</source>
        <translation>`url` должен иметь вид postgresql://user@host/database или host=... dbname=...</translation>
    </message>
    <message>
        <source>Any connection string of libpq. PG* variables and ~/.pgpass apply too.</source>
        <translation>Любая строка подключения libpq. Переменные PG* и ~/.pgpass тоже действуют.</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Пароль</translation>
    </message>
    <message>
        <source>Tables to count</source>
        <translation>Таблицы для подсчёта</translation>
    </message>
    <message>
        <source>Tables whose rows are counted before and after the run, separated by commas. A * matches any text.</source>
        <translation>Через запятую; подсчёт до и после прогона. Знак * выбирает несколько.</translation>
    </message>
    <message>
        <source>A PostgreSQL database</source>
        <translation>База данных PostgreSQL</translation>
    </message>
    <message>
        <source>no process matches `%1`</source>
        <translation>нет процесса, подходящего под `%1`</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>Программа</translation>
    </message>
    <message>
        <source>A program&apos;s name or, if none has that name, text in its command line.</source>
        <translation>Имя программы или, если такого имени нет, текст в её командной строке.</translation>
    </message>
    <message>
        <source>Or its pid</source>
        <translation>Или её PID</translation>
    </message>
    <message>
        <source>Include child processes</source>
        <translation>С дочерними процессами</translation>
    </message>
    <message>
        <source>line %1 of the reply is not a Prometheus metric</source>
        <translation>строка %1 ответа не является метрикой Prometheus</translation>
    </message>
    <message>
        <source>the endpoint has no LiveKit metrics</source>
        <translation>эндпоинт не отдаёт метрики LiveKit</translation>
    </message>
    <message>
        <source>The metrics address of each replica, separated by commas.</source>
        <translation>По одному на реплику, через запятую.</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>Набор</translation>
    </message>
    <message>
        <source>Take CPU and memory</source>
        <translation>Брать CPU и память</translation>
    </message>
    <message>
        <source>Takes the target&apos;s CPU and memory from its process metrics, so that a target on another machine can be sized.</source>
        <translation>Из метрик процесса — для подбора ресурсов, когда цель на другой машине.</translation>
    </message>
    <message>
        <source>User name</source>
        <translation>Пользователь</translation>
    </message>
    <message>
        <source>`url` takes up to %1 addresses that start with http:// or https://</source>
        <translation>`url` принимает адреса (до %1), начинающиеся с http:// или https://</translation>
    </message>
    <message>
        <source>`series` takes up to %1 names, without @</source>
        <translation>`series` принимает имена (до %1) без @</translation>
    </message>
    <message>
        <source>series `%1`: %2</source>
        <translation>ряд `%1`: %2</translation>
    </message>
    <message>
        <source>A Prometheus endpoint</source>
        <translation>Эндпоинт Prometheus</translation>
    </message>
    <message>
        <source>a label filter is label=&quot;value&quot;, with =, !=, =~ or !~</source>
        <translation>фильтр по метке имеет вид label=&quot;value&quot;, с =, !=, =~ или !~</translation>
    </message>
    <message>
        <source>write a gauge&apos;s name, rate(counter), mean(histogram), quantile(0.95, histogram) or percent(part, whole)</source>
        <translation>укажите имя метрики gauge, rate(counter), mean(histogram), quantile(0.95, histogram) или percent(part, whole)</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1, лог. шкала</translation>
    </message>
    <message>
        <source>Work in %1. The fit leaves out hollow points, which are degraded or untrusted.</source>
        <translation>Работа, %1; полые точки (деградация или недостоверные) не входят в модель</translation>
    </message>
    <message>
        <source>No stage measured both its throughput and the target&apos;s CPU.</source>
        <translation>Нет этапов, где измерены и работа, и CPU цели.</translation>
    </message>
    <message>
        <source>Level %1: %2 %3 on %4 cores</source>
        <translation>Уровень %1: %2 %3, занято ядер: %4</translation>
    </message>
    <message>
        <source>model</source>
        <translation>модель</translation>
    </message>
    <message>
        <source>extrapolated</source>
        <translation>экстраполяция</translation>
    </message>
    <message>
        <source>Not measured.</source>
        <translation>Не измерено.</translation>
    </message>
    <message>
        <source>%1: discarded frames</source>
        <translation>%1: отброшенные кадры</translation>
    </message>
    <message>
        <source>%1 at %2: %3</source>
        <translation>%1, %2: %3</translation>
    </message>
    <message>
        <source>degrades at %1</source>
        <translation>деградация: %1</translation>
    </message>
    <message>
        <source>Loss and failures (%)</source>
        <translation>Потери и сбои (%)</translation>
    </message>
    <message>
        <source>Latency (ms)</source>
        <translation>Задержка (мс)</translation>
    </message>
    <message>
        <source>Percentile (%)</source>
        <translation>Процентиль (%)</translation>
    </message>
    <message>
        <source>No latencies are kept for this level.</source>
        <translation>Для этого уровня задержки не сохранены.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2. Name a new or an empty folder.</source>
        <translation>Не удалось записать %1: %2. Укажите новую или пустую папку.</translation>
    </message>
    <message>
        <source>Hollow points are not trusted. Bands span the repeats, and whiskers are 95 % confidence intervals.</source>
        <translation>Полые точки недостоверны. Полосы — разброс повторов, усы — доверительные интервалы 95 %.</translation>
    </message>
    <message>
        <source>Made with Kneepoint %1</source>
        <translation>Создано в Kneepoint %1</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>Кривые</translation>
    </message>
    <message>
        <source>Host: %1</source>
        <translation>Хост: %1</translation>
    </message>
    <message>
        <source>Started %1; %2.</source>
        <translation>Начат %1; %2.</translation>
    </message>
    <message>
        <source>From the environment: %1</source>
        <translation>Из окружения: %1</translation>
    </message>
    <message>
        <source>Set by the sweep: %1=%2</source>
        <translation>Задано серией: %1=%2</translation>
    </message>
    <message>
        <source>Set on the command line: %1=%2</source>
        <translation>Задано в командной строке: %1=%2</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>Этапы</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Шаги</translation>
    </message>
    <message>
        <source>Sizing</source>
        <translation>Подбор</translation>
    </message>
    <message>
        <source>Caveats</source>
        <translation>Оговорки</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>Различия</translation>
    </message>
    <message>
        <source>Stages of %1</source>
        <translation>Этапы: %1</translation>
    </message>
    <message>
        <source>Inputs that differ</source>
        <translation>Различия параметров</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>Допущения</translation>
    </message>
    <message>
        <source>From the run</source>
        <translation>Из прогона</translation>
    </message>
    <message>
        <source>Demand</source>
        <translation>Потребность</translation>
    </message>
    <message>
        <source>Base (cores)</source>
        <translation>База (ядра)</translation>
    </message>
    <message>
        <source>Cores per unit</source>
        <translation>Ядер на единицу</translation>
    </message>
    <message>
        <source>People seen at most</source>
        <translation>Макс. видимых участников</translation>
    </message>
    <message>
        <source>Room size</source>
        <translation>Размер комнаты</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Доля</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Вес</translation>
    </message>
    <message>
        <source>Mean room size</source>
        <translation>Средний размер комнаты</translation>
    </message>
    <message>
        <source>Mean tracks in a room</source>
        <translation>Треков в комнате в среднем</translation>
    </message>
    <message>
        <source>Largest room of the mix</source>
        <translation>Макс. комната в наборе</translation>
    </message>
    <message>
        <source>Lowest healthy load</source>
        <translation>Мин. нормальная нагрузка</translation>
    </message>
    <message>
        <source>Highest healthy load</source>
        <translation>Макс. нормальная нагрузка</translation>
    </message>
    <message>
        <source>Memory at no load (MiB)</source>
        <translation>Память без нагрузки (МиБ)</translation>
    </message>
    <message>
        <source>Memory per unit (MiB)</source>
        <translation>Память на единицу (МиБ)</translation>
    </message>
    <message>
        <source>Bandwidth per unit (Mbit/s)</source>
        <translation>Сеть на единицу (Мбит/с)</translation>
    </message>
    <message>
        <source>Connections or users per unit</source>
        <translation>Соед. или польз. на единицу</translation>
    </message>
    <message>
        <source>Fit: mean load</source>
        <translation>Модель: средняя нагрузка</translation>
    </message>
    <message>
        <source>Fit: variance of the mean</source>
        <translation>Модель: дисперсия среднего</translation>
    </message>
    <message>
        <source>Fit: curvature</source>
        <translation>Модель: кривизна</translation>
    </message>
    <message>
        <source>Lowest ratio</source>
        <translation>Мин. отношение</translation>
    </message>
    <message>
        <source>Highest ratio</source>
        <translation>Макс. отношение</translation>
    </message>
    <message>
        <source>CPU allows</source>
        <translation>Предел по CPU</translation>
    </message>
    <message>
        <source>Memory allows</source>
        <translation>Предел по памяти</translation>
    </message>
    <message>
        <source>Bandwidth allows</source>
        <translation>Предел по сети</translation>
    </message>
    <message>
        <source>Ports allow</source>
        <translation>Предел по портам</translation>
    </message>
    <message>
        <source>Fit: gap</source>
        <translation>Модель: разность</translation>
    </message>
    <message>
        <source>Fit: root</source>
        <translation>Модель: корень</translation>
    </message>
    <message>
        <source>Top of the range</source>
        <translation>Верх диапазона</translation>
    </message>
    <message>
        <source>Bottom of the range</source>
        <translation>Низ диапазона</translation>
    </message>
    <message>
        <source>The workbook could not be written: %1</source>
        <translation>Не удалось записать книгу Excel: %1</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>Сводка</translation>
    </message>
    <message>
        <source>Workload `%1` never reached its target: %2 (%3). %4</source>
        <translation>Нагрузка `%1` так и не дошла до цели: %2 (%3). %4</translation>
    </message>
    <message>
        <source>Aborted to protect the target: `%1` showed %2, above the abort limit of %3, for %4 s.</source>
        <translation>Прервано для защиты цели: у `%1` %2 — выше аварийного лимита %3 в течение %4 с.</translation>
    </message>
    <message>
        <source>%1 (abort limit %2)</source>
        <translation>%1 (аварийный лимит %2)</translation>
    </message>
    <message>
        <source>Run %1 was imported, and an imported run is never run again.</source>
        <translation>Прогон %1 импортирован, а импортированные прогоны не повторяются.</translation>
    </message>
    <message>
        <source>Every level of run %1 has a trusted stage, so there is nothing to run again.</source>
        <translation>На каждом уровне прогона %1 есть достоверный этап, повторять нечего.</translation>
    </message>
    <message>
        <source>Run %1 was made on another kind of machine, so its stages cannot be mixed with new ones.</source>
        <translation>Прогон %1 сделан на машине другого типа, поэтому его этапы нельзя смешивать с новыми.</translation>
    </message>
    <message>
        <source>Run %1 cannot be continued: the environment variable %2 was set for one of its parts and not for the other.</source>
        <translation>Прогон %1 нельзя продолжить: переменная окружения %2 была задана для одной его части и не задана для другой.</translation>
    </message>
    <message>
        <source>The levels above %1 were left out because it degraded.</source>
        <translation>Началась деградация (%1), поэтому уровни выше пропущены.</translation>
    </message>
    <message>
        <source> … (cut)</source>
        <translation> … (обрезано)</translation>
    </message>
    <message>
        <source>`%1` did not get what it expected.</source>
        <translation>Нагрузка `%1` не получила ожидаемого.</translation>
    </message>
    <message>
        <source>`%1` works: answered within %2 ms.</source>
        <translation>Нагрузка `%1` работает: ответ в пределах %2 мс.</translation>
    </message>
    <message>
        <source>`%1` works.</source>
        <translation>Нагрузка `%1` работает.</translation>
    </message>
    <message>
        <source>%1 is not a Kneepoint store. It was left as it is.</source>
        <translation>%1 — не хранилище Kneepoint. Файл не изменён.</translation>
    </message>
    <message>
        <source>Cannot use the store %1: %2.</source>
        <translation>Не удалось использовать хранилище %1: %2.</translation>
    </message>
    <message>
        <source>%1 is another program&apos;s database. It was left as it is.</source>
        <translation>%1 — база данных другой программы. Файл не изменён.</translation>
    </message>
    <message>
        <source>%1 was written by a newer Kneepoint (store version %2; this one reads up to %3). Upgrade Kneepoint, or choose another store with --db.</source>
        <translation>Файл %1 записан более новой версией Kneepoint (версия хранилища %2; эта читает до %3). Обновите Kneepoint или выберите другое хранилище через --db.</translation>
    </message>
    <message>
        <source>Run %1 is still running.</source>
        <translation>Прогон %1 ещё идёт.</translation>
    </message>
    <message>
        <source>Cannot lock the store %1: %2.</source>
        <translation>Не удалось заблокировать хранилище %1: %2.</translation>
    </message>
    <message>
        <source>The store is damaged: a record cannot be read.</source>
        <translation>Хранилище повреждено: не удалось прочитать запись.</translation>
    </message>
    <message>
        <source>Run %1 is still running, so it was not deleted.</source>
        <translation>Прогон %1 ещё идёт, поэтому не удалён.</translation>
    </message>
    <message>
        <source>Kneepoint ended before the run did. What it had measured is kept.</source>
        <translation>Kneepoint завершился раньше прогона. Измеренное сохранено.</translation>
    </message>
    <message>
        <source>There is no run %1.</source>
        <translation>Прогона %1 не существует.</translation>
    </message>
    <message>
        <source>No run has the id or label `%1` in %2. `kneepoint list` shows them.</source>
        <translation>В %2 нет прогона с идентификатором или меткой `%1`. Список прогонов: `kneepoint list`.</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>Нагрузка</translation>
    </message>
    <message>
        <source>Time (s); warm-up is pale</source>
        <translation>Время (с); прогрев показан бледнее</translation>
    </message>
    <message>
        <source>Give levels and a duration to see the plan.</source>
        <translation>Задайте уровни и длительность, чтобы увидеть план.</translation>
    </message>
    <message>
        <source>A search from %1 to %2 chooses each level from the results so far. A stage takes %3.</source>
        <translation>Поиск от %1 до %2 выбирает каждый уровень по уже полученным результатам. Этап длится %3.</translation>
    </message>
    <message numerus="yes">
        <source>%1 at %2: %n track(s)</source>
        <translation>
            <numerusform>%1 (%2): %n трек</numerusform>
            <numerusform>%1 (%2): %n трека</numerusform>
            <numerusform>%1 (%2): %n треков</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2 Mbit/s</source>
        <translation>%1, %2 Мбит/с</translation>
    </message>
    <message>
        <source>Waiting for measurements…</source>
        <translation>Ожидание измерений…</translation>
    </message>
    <message>
        <source>This run has no per-second data to chart.</source>
        <translation>В этом прогоне нет посекундных данных для графика.</translation>
    </message>
    <message>
        <source>generator</source>
        <translation>генератор</translation>
    </message>
    <message>
        <source>whole machine</source>
        <translation>вся машина</translation>
    </message>
    <message>
        <source>budget %1</source>
        <translation>бюджет %1</translation>
    </message>
    <message>
        <source>lk measures no latency. The webrtc workload does.</source>
        <translation>lk не измеряет задержку. Её измеряет нагрузка webrtc.</translation>
    </message>
    <message>
        <source>The stronger the colour, the more requests took this long in that second.</source>
        <translation>Чем насыщеннее цвет, тем больше успешных попыток в эту секунду заняло столько времени.</translation>
    </message>
    <message>
        <source>%1; the measured part of each stage is shaded</source>
        <translation>%1; измеряемая часть этапов закрашена</translation>
    </message>
    <message>
        <source>Time (s)</source>
        <translation>Время (с)</translation>
    </message>
    <message>
        <source>Time (h:min:s)</source>
        <translation>Время (ч:мин:с)</translation>
    </message>
    <message>
        <source>%1: packets received</source>
        <translation>%1: принятые пакеты</translation>
    </message>
    <message>
        <source>%1: events</source>
        <translation>%1: события</translation>
    </message>
    <message>
        <source>%1: p95 by step (ms)</source>
        <translation>%1: p95 по шагам (мс)</translation>
    </message>
    <message>
        <source>flowing</source>
        <translation>поступает</translation>
    </message>
    <message>
        <source>expected</source>
        <translation>ожидается</translation>
    </message>
    <message>
        <source>baseline&apos;s p95</source>
        <translation>p95 эталона</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Как в системе</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Тема</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Светлая</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Тёмная</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Язык</translation>
    </message>
    <message>
        <source>The language changes at the next start.</source>
        <translation>Язык сменится при следующем запуске.</translation>
    </message>
    <message>
        <source>Restore the layout</source>
        <translation>Сбросить размеры панелей</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Экспорт</translation>
    </message>
    <message>
        <source>Workbook (*.xlsx)</source>
        <translation>Книга Excel (*.xlsx)</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>Веб-страница (*.html)</translation>
    </message>
    <message>
        <source>PDF (*.pdf)</source>
        <translation>PDF (*.pdf)</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown (*.md)</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>Запись %1…</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .xlsx, .html, .pdf, .md, .csv or .json.</source>
        <translation>Имя файла должно оканчиваться на .xlsx, .html, .pdf, .md, .csv или .json.</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>Записано: %1</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Экспорт…</translation>
    </message>
    <message>
        <source>As a workbook, a web page, PDF, Markdown, CSV or JSON (Ctrl+E).</source>
        <translation>В книгу Excel, веб-страницу, PDF, Markdown, CSV или JSON (Ctrl+E).</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Отмена</translation>
    </message>
    <message>
        <source>Notes (%1)</source>
        <translation>Замечания (%1)</translation>
    </message>
    <message>
        <source>%1
… There is more; see the details.</source>
        <translation>%1
… Это не всё; см. подробности.</translation>
    </message>
    <message>
        <source>it lacks the loss or the throughput that was to be gated</source>
        <translation>в нём нет потерь или потока, которые требовалось проверить</translation>
    </message>
    <message>
        <source>The gate did not check any latency.</source>
        <translation>Задержка не проверялась.</translation>
    </message>
    <message>
        <source>the run has no `%1` for %2, so the gate would stop checking it; empty that cell if you want that</source>
        <translation>в прогоне нет `%1` для строки «%2», и этот показатель остался бы без контроля; если так и задумано, очистите ячейку</translation>
    </message>
    <message>
        <source>it ends inside a block of code or a comment</source>
        <translation>он заканчивается внутри блока кода или комментария</translation>
    </message>
    <message>
        <source>line %1: the run cannot tell this row from one above it</source>
        <translation>строка %1: по прогону эту строку не отличить от одной из предыдущих</translation>
    </message>
    <message>
        <source>`elapsed` must be whole milliseconds without a thousands separator, not `%1`</source>
        <translation>`elapsed` должно быть целым числом миллисекунд без разделителя тысяч, а не `%1`</translation>
    </message>
    <message>
        <source>The rows of transaction controllers were left out, since their requests have rows of their own.</source>
        <translation>Строки контроллеров транзакций пропущены: у их запросов есть свои строки.</translation>
    </message>
    <message>
        <source>only a column that is ignored tells this row from one above it; give each a workload&apos;s name of its own</source>
        <translation>от одной из предыдущих эту строку отличает только пропускаемый столбец; дайте каждой своё имя нагрузки</translation>
    </message>
    <message>
        <source>Runs the workers on ssh:HOST, kubernetes:NAMESPACE or local. Repeatable.</source>
        <translation>Запускает воркеры на ssh:HOST, kubernetes:NAMESPACE или local. Можно повторять.</translation>
    </message>
    <message>
        <source>Runs workers and probes for a Kneepoint on another machine.</source>
        <translation>Запускает воркеры и датчики для Kneepoint на другой машине.</translation>
    </message>
    <message>
        <source>Keeps a pod alive while Kneepoint is connected, and waits this long for it.</source>
        <translation>Держит под, пока Kneepoint подключён, и ждёт его указанное время.</translation>
    </message>
    <message>
        <source>The language of its messages: en or ru.</source>
        <translation>Язык сообщений: en или ru.</translation>
    </message>
    <message>
        <source>The generator itself woke up to %1 ms late (p99), so the highest latencies are partly its own.</source>
        <translation>Сам генератор просыпался с опозданием до %1 мс (p99), поэтому наибольшие задержки отчасти его собственные.</translation>
    </message>
    <message>
        <source>One-way latencies were timed by several machines&apos; clocks, and are uncertain by up to %1 ms.</source>
        <translation>Односторонние задержки измерены по часам нескольких машин, их погрешность — до %1 мс.</translation>
    </message>
    <message>
        <source>CPU of the machine (cores)</source>
        <translation>CPU машины (ядра)</translation>
    </message>
    <message>
        <source>Memory of the machine (MiB)</source>
        <translation>Память машины (МиБ)</translation>
    </message>
    <message>
        <source>A core here means a core of the nodes on which the target&apos;s pods ran.</source>
        <translation>Ядро здесь — это ядро узлов, на которых работали поды цели.</translation>
    </message>
    <message>
        <source>The probes on %1 measured other cores: %2.</source>
        <translation>Датчики на %1 измеряли другие ядра: %2.</translation>
    </message>
    <message>
        <source>no request of `%1` from %2 succeeded, while those from elsewhere did</source>
        <translation>ни один запрос `%1` с %2 не прошёл, хотя из других мест проходили</translation>
    </message>
    <message>
        <source>Check that the target accepts connections from that machine.</source>
        <translation>Проверьте, что цель пускает эту машину.</translation>
    </message>
    <message>
        <source>a worker of `%1` started %2 ms after the others</source>
        <translation>воркер `%1` стартовал на %2 мс позже остальных</translation>
    </message>
    <message>
        <source>Rerun the stage, or make it longer.</source>
        <translation>Повторите этап или сделайте его длиннее.</translation>
    </message>
    <message>
        <source>Run Kneepoint nearer to its workers, or run them on one machine.</source>
        <translation>Запустите Kneepoint ближе к воркерам или запустите их на одной машине.</translation>
    </message>
    <message>
        <source>%1, because a worker was lost</source>
        <translation>%1, потому что потерян воркер</translation>
    </message>
    <message>
        <source>The share of the time in which the worker ran or waited for a core. From 90 % on, the stage is invalid.</source>
        <translation>Доля времени, когда он работал или ждал ядро. От 90 % этап недействителен.</translation>
    </message>
    <message>
        <source>How late the worker&apos;s own timers fired.</source>
        <translation>Насколько опаздывали собственные таймеры воркера.</translation>
    </message>
    <message>
        <source>The worker started at most this long after the stage did.</source>
        <translation>Воркер начал не позже чем через это время после начала этапа.</translation>
    </message>
    <message>
        <source>One-way latencies may be off by this much either way, since two machines&apos; clocks time them.</source>
        <translation>Односторонние задержки могут отличаться на столько в обе стороны: их измеряют часы двух машин.</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>Воркер</translation>
    </message>
    <message>
        <source>On</source>
        <translation>Где</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>Занят</translation>
    </message>
    <message>
        <source>Lag p99</source>
        <translation>Лаг p99</translation>
    </message>
    <message>
        <source>Why it was lost</source>
        <translation>Почему потерян</translation>
    </message>
    <message>
        <source>a %1 workload needs this machine&apos;s files; give `%2` on = &quot;local&quot;</source>
        <translation>нагрузке %1 нужны файлы этой машины; задайте для `%2` on = &quot;local&quot;</translation>
    </message>
    <message>
        <source>workers run on %1 too, and a `host` probe would take their CPU for the target&apos;s; move them, or probe the target&apos;s processes</source>
        <translation>на %1 работают и воркеры, и датчик `host` принял бы их CPU за CPU цели; перенесите их или следите за процессами цели</translation>
    </message>
    <message>
        <source>a probe runs over ssh:HOST; for pods use a probe of kind `kubernetes`</source>
        <translation>датчик работает через ssh:HOST; для подов есть датчик вида `kubernetes`</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>Образ</translation>
    </message>
    <message>
        <source>For Kubernetes: an image that holds this version of kneepoint-worker.</source>
        <translation>Для Kubernetes: образ с этой версией kneepoint-worker.</translation>
    </message>
    <message>
        <source>Image pull secret</source>
        <translation>Секрет для образа</translation>
    </message>
    <message>
        <source>The name of the Secret that opens a private registry.</source>
        <translation>Имя Secret для доступа к закрытому реестру.</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>Контекст</translation>
    </message>
    <message>
        <source>Without it: kubectl&apos;s current context.</source>
        <translation>Если не задан: текущий контекст kubectl.</translation>
    </message>
    <message>
        <source>Resource requests</source>
        <translation>Запросы ресурсов</translation>
    </message>
    <message>
        <source>For each worker&apos;s pod. Without them: one core and 256 MiB.</source>
        <translation>Для пода каждого воркера. Если не заданы: одно ядро и 256 МиБ.</translation>
    </message>
    <message>
        <source>Resource limits</source>
        <translation>Лимиты ресурсов</translation>
    </message>
    <message>
        <source>For each worker&apos;s pod. A CPU limit under two cores can make it late.</source>
        <translation>Для пода каждого воркера. С лимитом CPU меньше двух ядер он может опаздывать.</translation>
    </message>
    <message>
        <source>Node selector</source>
        <translation>Селектор узлов</translation>
    </message>
    <message>
        <source>The labels that a worker&apos;s node must have.</source>
        <translation>Метки, которые должны быть у узла воркера.</translation>
    </message>
    <message>
        <source>Tolerated taints</source>
        <translation>Допустимые taint</translation>
    </message>
    <message>
        <source>The keys of the taints that such nodes have.</source>
        <translation>Ключи taint, которые есть у таких узлов.</translation>
    </message>
    <message>
        <source>Use the node&apos;s network</source>
        <translation>Использовать сеть узла</translation>
    </message>
    <message>
        <source>Job deadline</source>
        <translation>Предельный срок Job</translation>
    </message>
    <message>
        <source>Kubernetes ends the workers after this long, whatever happens. Without it: twice the planned time and an hour.</source>
        <translation>По его истечении Kubernetes завершит воркеры в любом случае. Если не задан: двойное плановое время и ещё час.</translation>
    </message>
    <message>
        <source>ssh:HOST, kubernetes:NAMESPACE or local, between commas. Each workload&apos;s level is divided among them.</source>
        <translation>ssh:HOST, kubernetes:NAMESPACE или local через запятую. Уровень каждой нагрузки делится между ними.</translation>
    </message>
    <message>
        <source>Worker program</source>
        <translation>Программа воркера</translation>
    </message>
    <message>
        <source>The command that starts kneepoint-worker there.</source>
        <translation>Команда, которая запускает там kneepoint-worker.</translation>
    </message>
    <message>
        <source>SSH configuration</source>
        <translation>Настройки SSH</translation>
    </message>
    <message>
        <source>A file that ssh reads instead of your own.</source>
        <translation>Файл, который ssh читает вместо вашего.</translation>
    </message>
    <message>
        <source>Start timeout</source>
        <translation>Время на запуск</translation>
    </message>
    <message>
        <source>How long the machines and pods may take to become ready.</source>
        <translation>Сколько машины и поды могут готовиться к работе.</translation>
    </message>
    <message>
        <source>Run workers on</source>
        <translation>Где запускать воркеры</translation>
    </message>
    <message>
        <source>ssh:HOST, kubernetes:NAMESPACE or local, for this workload alone.</source>
        <translation>ssh:HOST, kubernetes:NAMESPACE или local, только для этой нагрузки.</translation>
    </message>
    <message>
        <source>On another machine</source>
        <translation>На другой машине</translation>
    </message>
    <message>
        <source>ssh:HOST runs the probe there. That machine needs kneepoint-worker.</source>
        <translation>ssh:HOST запускает датчик там. На той машине нужен kneepoint-worker.</translation>
    </message>
    <message>
        <source>How many processes share the load. Each can use one core. There is at least one for each machine that they run on.</source>
        <translation>Процессы, которые делят уровень. Каждый может занять одно ядро. На каждое место запуска приходится хотя бы один.</translation>
    </message>
    <message>
        <source>`%1` is no place to run; write ssh:HOST, kubernetes:NAMESPACE or local</source>
        <translation>`%1` — не место для запуска; пишите ssh:HOST, kubernetes:NAMESPACE или local</translation>
    </message>
    <message>
        <source>the variables grow past the limit of %1 MiB in all</source>
        <translation>переменные в сумме превышают предел %1 МиБ</translation>
    </message>
    <message>
        <source>two probes on its machine watch the same process, so their sum counts it twice</source>
        <translation>два датчика на его машине следят за одним процессом, и в сумме он учтён дважды</translation>
    </message>
    <message>
        <source>kneepoint-worker could not be started; check `remote.image` and `remote.worker` (%1)</source>
        <translation>kneepoint-worker не запустился; проверьте `remote.image` и `remote.worker` (%1)</translation>
    </message>
    <message>
        <source>a pod is unschedulable: %1</source>
        <translation>под невозможно разместить: %1</translation>
    </message>
    <message>
        <source>%1 is not connected: %2</source>
        <translation>%1 не подключён: %2</translation>
    </message>
    <message>
        <source>the connection to %1 stalled</source>
        <translation>соединение с %1 зависло</translation>
    </message>
    <message>
        <source>Worker busy</source>
        <translation>Занятость воркера</translation>
    </message>
    <message>
        <source>Clock uncertainty</source>
        <translation>Погрешность часов</translation>
    </message>
    <message>
        <source>Worker memory</source>
        <translation>Память воркера</translation>
    </message>
    <message>
        <source>Late start</source>
        <translation>Опоздание старта</translation>
    </message>
    <message>
        <source>The whole of another machine</source>
        <translation>Другая машина целиком</translation>
    </message>
    <message>
        <source>its cgroup cannot be read from inside</source>
        <translation>его cgroup нельзя прочитать изнутри</translation>
    </message>
    <message>
        <source>%1 could not be started; is it installed?</source>
        <translation>%1 не запустился; он установлен?</translation>
    </message>
    <message>
        <source>kubectl got no answer from the cluster</source>
        <translation>kubectl не получил ответа от кластера</translation>
    </message>
    <message>
        <source>the cluster gave no answer (%1); the probe needs to %2</source>
        <translation>кластер не ответил (%1); датчику нужно право %2</translation>
    </message>
    <message>
        <source>no pod matches</source>
        <translation>нет подходящих подов</translation>
    </message>
    <message>
        <source>no shell runs in the container `%1` (%2), so the kubelet&apos;s figures are used, which need stages of a minute</source>
        <translation>в контейнере `%1` не запускается оболочка (%2), поэтому взяты данные kubelet, которым нужны этапы от минуты</translation>
    </message>
    <message>
        <source>a namespace has only small letters, digits and dashes</source>
        <translation>в имени пространства имён только строчные буквы, цифры и дефисы</translation>
    </message>
    <message>
        <source>The pods&apos; selector, as for kubectl.</source>
        <translation>Селектор подов, как для kubectl.</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>Пространство имён</translation>
    </message>
    <message>
        <source>Container</source>
        <translation>Контейнер</translation>
    </message>
    <message>
        <source>Without it, all of a pod&apos;s containers count, sidecars too.</source>
        <translation>Если не задан, учитываются все контейнеры пода, включая вспомогательные.</translation>
    </message>
    <message>
        <source>Without it: that of the workers, or kubectl&apos;s current one.</source>
        <translation>Если не задан: контекст воркеров или текущий контекст kubectl.</translation>
    </message>
    <message>
        <source>Read each second, through a shell in the pod</source>
        <translation>Читать каждую секунду через оболочку в поде</translation>
    </message>
    <message>
        <source>Otherwise the kubelet&apos;s figures are used, which need stages of a minute.</source>
        <translation>Иначе берутся данные kubelet, которым нужны этапы от минуты.</translation>
    </message>
    <message>
        <source>Kubernetes pods</source>
        <translation>Поды Kubernetes</translation>
    </message>
    <message>
        <source>Only what runs on this machine can be listed.</source>
        <translation>Показать можно только то, что работает на этой машине.</translation>
    </message>
    <message>
        <source>there is no probe of kind `%1`</source>
        <translation>нет датчика вида `%1`</translation>
    </message>
    <message>
        <source>A process</source>
        <translation>Процесс</translation>
    </message>
    <message>
        <source>Run %1 was made in the context `%2`, so its stages cannot be mixed with another&apos;s.</source>
        <translation>Прогон %1 сделан в контексте `%2`, поэтому его этапы нельзя смешивать с этапами из другого.</translation>
    </message>
    <message>
        <source>The store %1 is damaged, and was left as it is. Restore a copy, or choose another store with --db.</source>
        <translation>Хранилище %1 повреждено и оставлено как есть. Восстановите копию или выберите другое через --db.</translation>
    </message>
    <message>
        <source>Cannot write to standard output: %1.</source>
        <translation>Не удаётся записать в стандартный вывод: %1.</translation>
    </message>
    <message>
        <source>Also gates CPU per unit of work, which may be this many times the baseline&apos;s.</source>
        <translation>Проверяет и ЦП на единицу работы: он может быть во столько раз больше эталонного.</translation>
    </message>
    <message>
        <source>Also gates the latency and the failures of each step.</source>
        <translation>Проверяет и задержку, и сбои каждого шага.</translation>
    </message>
    <message>
        <source>Run %1, pass %2 of %3. Ctrl-C stops the sweep and keeps what was measured.</source>
        <translation>Прогон %1, проход %2 из %3. Ctrl-C останавливает серию и сохраняет измеренное.</translation>
    </message>
    <message>
        <source>The repeats are interleaved. Each pass runs the hooks and every level once, with `%1` at: %2.</source>
        <translation>Повторы чередуются. Каждый проход один раз выполняет хуки и все уровни, а `%1` принимает значения: %2.</translation>
    </message>
    <message>
        <source>Factors must be above zero, margins not below it, and a drop from 0 to 100 %.</source>
        <translation>Множители должны быть больше нуля, допуски — не меньше нуля, а падение — от 0 до 100 %.</translation>
    </message>
    <message>
        <source>%1: replies by status (per s)</source>
        <translation>%1: ответы по кодам (в с)</translation>
    </message>
    <message>
        <source>%1 ≤ %2</source>
        <translation>%1 ≤ %2</translation>
    </message>
    <message>
        <source>%1 ≥ %2</source>
        <translation>%1 ≥ %2</translation>
    </message>
    <message>
        <source>The limit on open files is %1, and Kneepoint needs at least %2 for this. Raise the hard limit (`ulimit -Hn`).</source>
        <translation>Предел открытых файлов — %1, а Kneepoint для этого нужно не меньше %2. Поднимите жёсткий предел (`ulimit -Hn`).</translation>
    </message>
    <message>
        <source>a search chooses its levels as it goes, so it cannot be interleaved; give `levels`, or leave out `interleave`</source>
        <translation>поиск выбирает уровни по ходу, поэтому чередовать его нельзя; задайте `levels` или уберите `interleave`</translation>
    </message>
    <message>
        <source>Interleave the repeats</source>
        <translation>Чередовать повторы</translation>
    </message>
    <message>
        <source>Runs one repeat for each value in turn, so that a machine whose speed drifts does not favour one of them.</source>
        <translation>Значения идут по очереди, по одному повтору всех уровней за раз, чтобы дрейф машины не сошёл за различие.</translation>
    </message>
    <message>
        <source>`min` is above `max`, so nothing could pass</source>
        <translation>`min` больше `max`, поэтому ничто не пройдёт</translation>
    </message>
    <message>
        <source>a threshold is on a `probe`, or on a `workload` or its `step`, not on both</source>
        <translation>порог относится либо к `probe`, либо к `workload` или его `step`, но не к обоим</translation>
    </message>
    <message>
        <source>unknown metric `%1`; give a column of the CSV export, such as p99_ms, or name the `probe` whose series it is</source>
        <translation>неизвестная метрика `%1`; укажите столбец экспорта CSV, например p99_ms, или назовите `probe`, которому принадлежит этот ряд</translation>
    </message>
    <message>
        <source>unknown metric `%1`; did you mean `%2`?</source>
        <translation>неизвестная метрика `%1`; может быть, `%2`?</translation>
    </message>
    <message>
        <source>`%1` describes a whole stage, so it cannot abort one</source>
        <translation>`%1` описывает этап целиком, поэтому не может его прервать</translation>
    </message>
    <message>
        <source>`%1` is a probe&apos;s figure, so it takes no `workload` or `step`</source>
        <translation>`%1` — показатель датчика, поэтому `workload` и `step` к нему не применимы</translation>
    </message>
    <message>
        <source>`%1` needs a [[probe]] of the target</source>
        <translation>для `%1` нужен [[probe]] цели</translation>
    </message>
    <message>
        <source>no probe is named `%1`; %2</source>
        <translation>нет датчика с именем `%1`; %2</translation>
    </message>
    <message>
        <source>no workload here measures `%1`</source>
        <translation>ни одна нагрузка здесь не измеряет `%1`</translation>
    </message>
    <message>
        <source>workload `%1` does not measure `%2`</source>
        <translation>нагрузка `%1` не измеряет `%2`</translation>
    </message>
    <message>
        <source>A threshold on `error_percent` counts only transport errors; `failed_percent` counts unexpected statuses and failed checks too</source>
        <translation>Порог на `error_percent` учитывает только транспортные ошибки; `failed_percent` учитывает также неожиданные коды и непройденные проверки</translation>
    </message>
    <message>
        <source>a step has no `%1`; %2</source>
        <translation>у шага нет `%1`; %2</translation>
    </message>
    <message>
        <source>there are no steps here; a threshold without `step` judges the workload</source>
        <translation>здесь нет шагов; порог без `step` оценивает нагрузку</translation>
    </message>
    <message>
        <source>no step is named `%1`; %2</source>
        <translation>нет шага с именем `%1`; %2</translation>
    </message>
    <message>
        <source>say which `workload` has the step `%1`</source>
        <translation>укажите, в каком `workload` есть шаг `%1`</translation>
    </message>
    <message>
        <source>A threshold is left out, since %1</source>
        <translation>Порог пропущен, так как %1</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Метрика</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>Не больше</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>Не меньше</translation>
    </message>
    <message>
        <source>A stage below this is degraded.</source>
        <translation>Этап ниже этого значения считается деградировавшим.</translation>
    </message>
    <message>
        <source>Without one, it judges every workload that has the metric.</source>
        <translation>Если не указано, оценивается каждая нагрузка с этой метрикой.</translation>
    </message>
    <message>
        <source>Judges this probe&apos;s figure or series.</source>
        <translation>Оценивает показатель или ряд этого датчика.</translation>
    </message>
    <message>
        <source>Abort the run</source>
        <translation>Прерывать прогон</translation>
    </message>
    <message>
        <source>Three seconds in a row outside the bounds end the run.</source>
        <translation>Три секунды подряд за границами завершают прогон.</translation>
    </message>
    <message>
        <source>Location is not an http:// or https:// address</source>
        <translation>Location не является адресом http:// или https://</translation>
    </message>
    <message>
        <source>more than %1 in a row</source>
        <translation>больше %1 подряд</translation>
    </message>
    <message>
        <source>p99.9</source>
        <translation>p99.9</translation>
    </message>
    <message>
        <source>The time to open a new TCP connection, without DNS and TLS.</source>
        <translation>Время открытия нового соединения TCP, без DNS и TLS.</translation>
    </message>
    <message>
        <source>The time of a new connection&apos;s TLS handshake.</source>
        <translation>Время рукопожатия TLS нового соединения.</translation>
    </message>
    <message>
        <source>The time from sending a request to the first byte of its reply.</source>
        <translation>Время от отправки запроса до первого байта ответа.</translation>
    </message>
    <message>
        <source>TCP connect p50</source>
        <translation>Соединение TCP p50</translation>
    </message>
    <message>
        <source>TCP connect p95</source>
        <translation>Соединение TCP p95</translation>
    </message>
    <message>
        <source>Slowest TCP connect</source>
        <translation>Самое долгое соединение TCP</translation>
    </message>
    <message>
        <source>TLS handshake p50</source>
        <translation>Рукопожатие TLS p50</translation>
    </message>
    <message>
        <source>TLS handshake p95</source>
        <translation>Рукопожатие TLS p95</translation>
    </message>
    <message>
        <source>First byte p50</source>
        <translation>Первый байт p50</translation>
    </message>
    <message>
        <source>First byte p95</source>
        <translation>Первый байт p95</translation>
    </message>
    <message>
        <source>First byte p99</source>
        <translation>Первый байт p99</translation>
    </message>
    <message>
        <source>CPU per unit of work</source>
        <translation>ЦП на единицу работы</translation>
    </message>
    <message>
        <source>The target&apos;s CPU time for each successful request, or for a second of one track or open connection.</source>
        <translation>Процессорное время цели на один успешный запрос либо на секунду одной дорожки или открытого соединения.</translation>
    </message>
    <message>
        <source>Curves of the steps</source>
        <translation>Кривые шагов</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>Пороги</translation>
    </message>
    <message>
        <source>Differences of the steps</source>
        <translation>Различия шагов</translation>
    </message>
    <message>
        <source>Aborted to protect the target: `%1` showed %2, below the abort limit of %3, for %4 s.</source>
        <translation>Прервано для защиты цели: `%1` показывал %2, ниже предела прерывания %3, в течение %4 с.</translation>
    </message>
    <message>
        <source>Load on %1 has not been confirmed.</source>
        <translation>Нагрузка на %1 не подтверждена.</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>Ёмкость</translation>
    </message>
    <message>
        <source>“ok” met your thresholds and “degraded” did not. “observed” means that no threshold is set. An “invalid” stage cannot be trusted, so the knee and the sizing leave it out.</source>
        <translation>ok и degraded определяются вашими порогами; observed значит, что порогов нет. Недостоверный этап не входит в перегиб и модели.</translation>
    </message>
    <message>
        <source>Statuses</source>
        <translation>Коды ответов</translation>
    </message>
    <message>
        <source>How many replies had each status.</source>
        <translation>Сколько ответов пришло с каждым кодом.</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Порог</translation>
    </message>
    <message>
        <source>Bounds</source>
        <translation>Границы</translation>
    </message>
    <message>
        <source>Met up to level</source>
        <translation>Выполнен до уровня</translation>
    </message>
    <message>
        <source>Missed from level</source>
        <translation>Нарушен с уровня</translation>
    </message>
    <message>
        <source>Status %1</source>
        <translation>Код %1</translation>
    </message>
    <message numerus="yes">
        <source>Left out level(s) %2 as %1: %3.</source>
        <translation>
            <numerusform>Исключён как %1, уровень %2: %3.</numerusform>
            <numerusform>Исключены как %1, уровни %2: %3.</numerusform>
            <numerusform>Исключены как %1, уровни %2: %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Marked level(s) %2 as %1: %3.</source>
        <translation>
            <numerusform>Помечен как %1, уровень %2: %3.</numerusform>
            <numerusform>Помечены как %1, уровни %2: %3.</numerusform>
            <numerusform>Помечены как %1, уровни %2: %3.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 times as high</source>
        <translation>выше в %1 раза</translation>
    </message>
    <message>
        <source>%1 % higher</source>
        <translation>выше на %1 %</translation>
    </message>
    <message>
        <source>%1 % lower</source>
        <translation>ниже на %1 %</translation>
    </message>
    <message>
        <source>CPU per unit of work is %1: %2 ms against %3, on average over the healthy levels.</source>
        <translation>ЦП на единицу работы %1: %2 мс против %3, в среднем по здоровым уровням.</translation>
    </message>
    <message>
        <source>The thresholds differ, so the knees cannot be compared.</source>
        <translation>Пороги различаются, поэтому перегибы сравнивать нельзя.</translation>
    </message>
    <message>
        <source>%1 %2; %3 %4.</source>
        <translation>%1: %3 %4. {1 %2;?}</translation>
    </message>
    <message>
        <source>`%1` %2</source>
        <translation>`%1` — %2</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>не меньше %1</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>не больше %1</translation>
    </message>
    <message>
        <source>%1 just under its minimum of %2</source>
        <translation>%1 чуть ниже своего минимума %2</translation>
    </message>
    <message>
        <source>%1 just over its limit of %2</source>
        <translation>%1 чуть выше своего предела %2</translation>
    </message>
    <message>
        <source>%1 (minimum %2)</source>
        <translation>%1 (минимум %2)</translation>
    </message>
    <message>
        <source>%1 from %2 to %3 ms</source>
        <translation>%1 с %2 до %3 мс</translation>
    </message>
    <message>
        <source>Only %1 slowed: %2.</source>
        <translation>Замедлилось только %1: %2.</translation>
    </message>
    <message>
        <source> and </source>
        <translation> и </translation>
    </message>
    <message>
        <source>the run has no such step</source>
        <translation>в прогоне нет такого шага</translation>
    </message>
    <message>
        <source>no level that both runs trust has the baseline&apos;s CPU; add a probe of the target</source>
        <translation>ни на одном уровне, достоверном в обоих прогонах, нет ЦП эталона; добавьте датчик цели</translation>
    </message>
    <message>
        <source>it has no steps to gate</source>
        <translation>у неё нет шагов для проверки</translation>
    </message>
    <message>
        <source>the baseline&apos;s search held no level</source>
        <translation>поиск эталона не выдержал ни одного уровня</translation>
    </message>
    <message>
        <source>the baseline holds %1, and the run only %2</source>
        <translation>эталон выдерживает %1, а прогон только %2</translation>
    </message>
    <message>
        <source>%1, a threshold that the baseline did not break here</source>
        <translation>%1 — порог, который эталон здесь не нарушал</translation>
    </message>
    <message>
        <source>step `%1` of %2</source>
        <translation>шаг `%1` в %2</translation>
    </message>
    <message>
        <source>the capacity of %1</source>
        <translation>ёмкость %1</translation>
    </message>
    <message>
        <source>the CPU of %1 over its levels</source>
        <translation>ЦП %1 по всем уровням</translation>
    </message>
    <message>
        <source>check `%1` at level %2</source>
        <translation>проверка `%1` на уровне %2</translation>
    </message>
    <message>
        <source>check `%1`</source>
        <translation>проверка `%1`</translation>
    </message>
    <message>
        <source>capacity up to %1 % less</source>
        <translation>ёмкость меньше не более чем на %1 %</translation>
    </message>
    <message>
        <source>capacity within the search&apos;s precision</source>
        <translation>ёмкость в пределах точности поиска</translation>
    </message>
    <message>
        <source>CPU per unit of work up to %1 times the baseline&apos;s</source>
        <translation>ЦП на единицу работы не более чем в %1 раза выше эталона</translation>
    </message>
    <message>
        <source>each step on its own too</source>
        <translation>а также каждый шаг отдельно</translation>
    </message>
    <message>
        <source>CPU per unit of work is %1 times the baseline&apos;s. The gate checks that only if you give a CPU factor.</source>
        <translation>ЦП на единицу работы в %1 раза выше эталона. Это проверяет только множитель ЦП.</translation>
    </message>
    <message>
        <source>the clocks of `%1` cannot tell whether a %2 of %3 ± %4 ms is within the limit</source>
        <translation>часы `%1` не позволяют сказать, укладывается ли %2 в %3 ± %4 мс в предел</translation>
    </message>
    <message>
        <source>A threshold needs this value. Check that the probe reports it under that name.</source>
        <translation>Без него порог не может быть выполнен. Проверьте, что датчик сообщает его под этим именем.</translation>
    </message>
    <message>
        <source>A threshold needs this value. Make the stage long enough for it to be measured.</source>
        <translation>Без него порог не может быть выполнен. Удлините этап, чтобы он успел появиться.</translation>
    </message>
    <message>
        <source>Leaves the experiment file out of a report&apos;s appendix.</source>
        <translation>Не включает файл эксперимента в приложение к отчёту.</translation>
    </message>
    <message>
        <source>To narrow the knee: kneepoint refine %1</source>
        <translation>Чтобы уточнить перегиб: kneepoint refine %1</translation>
    </message>
    <message>
        <source>Runs an experiment without a display. For a URL in place of FILE, it searches for its capacity.</source>
        <translation>Выполняет эксперимент без окна. Если вместо FILE указан URL, ищет его предельную нагрузку.</translation>
    </message>
    <message>
        <source>Adds stages between a run&apos;s last good and first bad level.</source>
        <translation>Добавляет этапы между последним хорошим и первым плохим уровнем прогона.</translation>
    </message>
    <message>
        <source>How near the two levels must come, in percent (default 5).</source>
        <translation>Насколько должны сблизиться два уровня, в процентах (по умолчанию 5).</translation>
    </message>
    <message>
        <source>The sizing inputs were not remembered: %1</source>
        <translation>Исходные данные расчёта не сохранены: %1</translation>
    </message>
    <message>
        <source>Give --cores with the cores of the one row to verify.</source>
        <translation>Укажите в --cores ядра той строки, которую нужно проверить.</translation>
    </message>
    <message>
        <source>A CSV file of machines, with a column of cores and any of name, memory and price.</source>
        <translation>CSV-файл с машинами: столбец ядер и, при желании, название, память и цена.</translation>
    </message>
    <message>
        <source>What the prices are in, such as $ or EUR.</source>
        <translation>Валюта цен, например $ или EUR.</translation>
    </message>
    <message>
        <source>What the prices are for: hour, month or year.</source>
        <translation>За какой срок указаны цены: hour, month или year.</translation>
    </message>
    <message>
        <source>How much of its CPU, or of another limit, an instance may use, in percent (default 60).</source>
        <translation>Предельная загрузка CPU или другого ограничения экземпляра, в процентах (по умолчанию 60).</translation>
    </message>
    <message>
        <source>Assumes that capacity grows in proportion to cores, whatever the bottleneck was.</source>
        <translation>Проводит прямую по CPU, что бы ни остановило цель.</translation>
    </message>
    <message>
        <source>Multiplies the demand (default 1).</source>
        <translation>Множитель спроса (по умолчанию 1).</translation>
    </message>
    <message>
        <source>Nodes to add to those that the demand needs (default 1).</source>
        <translation>Сколько узлов добавить к нужным для спроса (по умолчанию 1).</translation>
    </message>
    <message>
        <source>Which tier to size (default: each).</source>
        <translation>Какое звено рассчитывать (по умолчанию каждое).</translation>
    </message>
    <message>
        <source>Says what hardware a demand needs. Several runs give a scaling curve.</source>
        <translation>Показывает, какое оборудование нужно для спроса. Несколько прогонов дают кривую масштабирования.</translation>
    </message>
    <message>
        <source>Tests a sizing prediction on a target that you have given those cores.</source>
        <translation>Проверяет строку расчёта на цели с числом ядер из этой строки.</translation>
    </message>
    <message>
        <source>The search ended, because the target does not recover from an overload.</source>
        <translation>Поиск завершён: цель не восстанавливается после перегрузки.</translation>
    </message>
    <message>
        <source>Bottleneck: %1</source>
        <translation>Узкое место: %1</translation>
    </message>
    <message>
        <source>%1 served at once</source>
        <translation>одновременно обслуживается %1</translation>
    </message>
    <message>
        <source>the columns `%1` and `%2` mean the same; keep one</source>
        <translation>столбцы `%1` и `%2` означают одно и то же; оставьте один</translation>
    </message>
    <message>
        <source>a list takes 1 to %1 machines</source>
        <translation>в списке может быть от 1 до %1 машин</translation>
    </message>
    <message>
        <source>`%1` is in another currency or period than the prices above it</source>
        <translation>у `%1` другая валюта или срок, чем у цен выше</translation>
    </message>
    <message>
        <source>it has more cells than the header</source>
        <translation>в ней больше ячеек, чем в заголовке</translation>
    </message>
    <message>
        <source>none of the first %1 lines is a header with a `cores` or `vCPU` column</source>
        <translation>среди первых %1 строк нет заголовка со столбцом `cores` или `vCPU`</translation>
    </message>
    <message>
        <source>Queue growth, in ms a second</source>
        <translation>Рост очереди, мс в секунду</translation>
    </message>
    <message>
        <source>How fast the wait of even the fastest reply grew through the stage.</source>
        <translation>Как быстро за этап росло ожидание даже самого быстрого ответа.</translation>
    </message>
    <message>
        <source>Finished, at best, in the second half</source>
        <translation>Завершено, в лучшем случае, во второй половине</translation>
    </message>
    <message>
        <source>It is missing if a part of that half served under half as much.</source>
        <translation>Отсутствует, если в какой-то части этой половины обслужено более чем вдвое меньше.</translation>
    </message>
    <message>
        <source>Throughput in the second half</source>
        <translation>Пропускная способность во второй половине</translation>
    </message>
    <message>
        <source>Slowness at the start</source>
        <translation>Замедление в начале</translation>
    </message>
    <message>
        <source>The mean latency at the start of the stage, divided by that of its second half.</source>
        <translation>Отношение средней задержки в начале этапа к задержке в его второй половине.</translation>
    </message>
    <message>
        <source>Requests in flight</source>
        <translation>Запросов в работе</translation>
    </message>
    <message>
        <source>How many successful requests were being served or waiting at once.</source>
        <translation>Сколько успешных запросов одновременно обслуживалось или ожидало.</translation>
    </message>
    <message>
        <source>Starved clients</source>
        <translation>Необслуженные клиенты</translation>
    </message>
    <message>
        <source>How many connections or users, on average, were in a wait far longer than that of the others.</source>
        <translation>Сколько соединений или пользователей в среднем ждали намного дольше остальных.</translation>
    </message>
    <message>
        <source>This machine is busy before any load: %1 of its %2 cores are in use, most by `%3`. Stop that, or the knee may be only provisional.</source>
        <translation>Эта машина занята ещё до нагрузки: используется %1 из %2 ядер, больше всего — `%3`. Остановите это, иначе перегиб может оказаться лишь предварительным.</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>По времени</translation>
    </message>
    <message>
        <source>Tiers</source>
        <translation>Звенья</translation>
    </message>
    <message>
        <source>Appendix: the experiment file</source>
        <translation>Приложение: файл эксперимента</translation>
    </message>
    <message>
        <source>Cores not reserved</source>
        <translation>Незарезервированные ядра</translation>
    </message>
    <message>
        <source>Cores that its threads can use</source>
        <translation>Ядра, доступные его потокам</translation>
    </message>
    <message>
        <source>Proven by a stage</source>
        <translation>Подтверждено этапом</translation>
    </message>
    <message>
        <source>CPU allows at least</source>
        <translation>CPU допускает не менее</translation>
    </message>
    <message>
        <source>CPU allows at most</source>
        <translation>CPU допускает не более</translation>
    </message>
    <message>
        <source>Cores that count</source>
        <translation>Учитываемые ядра</translation>
    </message>
    <message>
        <source>Times the largest size tested</source>
        <translation>Кратность наибольшему проверенному размеру</translation>
    </message>
    <message>
        <source>An instance carries</source>
        <translation>Экземпляр несёт</translation>
    </message>
    <message>
        <source>An instance carries at least</source>
        <translation>Экземпляр несёт не менее</translation>
    </message>
    <message>
        <source>An instance carries at most</source>
        <translation>Экземпляр несёт не более</translation>
    </message>
    <message>
        <source>Verified (1) or refuted (−1)</source>
        <translation>Подтверждено (1) или опровергнуто (−1)</translation>
    </message>
    <message>
        <source>Its verification allows</source>
        <translation>Проверка допускает</translation>
    </message>
    <message>
        <source>in the demand&apos;s unit</source>
        <translation>в единицах спроса</translation>
    </message>
    <message>
        <source>instances</source>
        <translation>экземпляров</translation>
    </message>
    <message>
        <source>%1 or fewer</source>
        <translation>%1 или меньше</translation>
    </message>
    <message>
        <source>What an instance carried, by its cores (0 for any)</source>
        <translation>Что нёс экземпляр, по числу ядер (0 — при любом)</translation>
    </message>
    <message>
        <source>What the target carried, by its replicas</source>
        <translation>Что несла цель, по числу реплик</translation>
    </message>
    <message>
        <source>Highest use (%)</source>
        <translation>Предельная загрузка (%)</translation>
    </message>
    <message>
        <source>Growth (times)</source>
        <translation>Рост (раз)</translation>
    </message>
    <message>
        <source>Spare nodes</source>
        <translation>Резервные узлы</translation>
    </message>
    <message>
        <source>Demand per unit</source>
        <translation>Спрос на единицу</translation>
    </message>
    <message>
        <source>Cores used at the first bad level</source>
        <translation>Занято ядер на первом плохом уровне</translation>
    </message>
    <message>
        <source>Healthy load</source>
        <translation>Нормальная нагрузка</translation>
    </message>
    <message>
        <source>Serial share</source>
        <translation>Последовательная доля</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Размер</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>Выдержано</translation>
    </message>
    <message>
        <source>Delivered when full</source>
        <translation>Отдано на пределе</translation>
    </message>
    <message>
        <source>First bad load</source>
        <translation>Первая плохая нагрузка</translation>
    </message>
    <message>
        <source>Carries</source>
        <translation>Несёт</translation>
    </message>
    <message>
        <source>Most so far</source>
        <translation>Наибольшее до сих пор</translation>
    </message>
    <message>
        <source>Verifications</source>
        <translation>Проверки</translation>
    </message>
    <message>
        <source>Degraded beyond that</source>
        <translation>Деградация выше этого</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>и ещё %1</translation>
    </message>
    <message>
        <source>; </source>
        <translation>; </translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1, начиная с %2</translation>
    </message>
    <message>
        <source>%1, up to %2</source>
        <translation>%1, вплоть до %2</translation>
    </message>
    <message>
        <source>Thresholds missed</source>
        <translation>Нарушенные пороги</translation>
    </message>
    <message>
        <source>Thresholds met</source>
        <translation>Соблюдённые пороги</translation>
    </message>
    <message>
        <source>None were set, so a load counts as too much once the service fails, slows sharply or falls behind.</source>
        <translation>Пороги не заданы, поэтому нагрузка считается чрезмерной, когда сервис даёт сбои, резко замедляется или отстаёт.</translation>
    </message>
    <message>
        <source>The overload was seen in more than one stage.</source>
        <translation>Перегрузка наблюдалась более чем на одном этапе.</translation>
    </message>
    <message>
        <source>The overload was seen in one stage only.</source>
        <translation>Перегрузка наблюдалась только на одном этапе.</translation>
    </message>
    <message>
        <source>As the load rises</source>
        <translation>С ростом нагрузки</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>Сервис</translation>
    </message>
    <message>
        <source>%1, imported on %2</source>
        <translation>%1, импортирован %2</translation>
    </message>
    <message>
        <source>%1, tested on %2</source>
        <translation>%1, испытан %2</translation>
    </message>
    <message>
        <source>The plan</source>
        <translation>План</translation>
    </message>
    <message>
        <source>What the test found</source>
        <translation>Что показало испытание</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>Оборудование</translation>
    </message>
    <message>
        <source>How sure it is</source>
        <translation>Насколько это надёжно</translation>
    </message>
    <message>
        <source>Change a shaded cell and the table follows. The line above stays as it was exported, and the Summary sheet has the caveats.</source>
        <translation>Измените выделенную ячейку, и таблица пересчитается. Строка выше остаётся такой, как при экспорте, а оговорки находятся на листе сводки.</translation>
    </message>
    <message>
        <source>The precision is in percent, from 1 to 100.</source>
        <translation>Точность задаётся в процентах, от 1 до 100.</translation>
    </message>
    <message>
        <source>The knee of run %1 is known to %2 % already.</source>
        <translation>Перегиб прогона %1 уже известен с точностью до %2 %.</translation>
    </message>
    <message>
        <source>Run %1 has no good level with a bad one above it, so there is no knee to narrow. Run a search instead.</source>
        <translation>В прогоне %1 нет хорошего уровня с плохим над ним, поэтому уточнять нечего. Запустите поиск.</translation>
    </message>
    <message>
        <source>Sizing predicts no load for %1 cores, so there is nothing to verify.</source>
        <translation>Для числа ядер %1 ничего не обещано, поэтому проверять нечего.</translation>
    </message>
    <message>
        <source>verify #%1 on %2 cores</source>
        <translation>проверка №%1, ядер: %2</translation>
    </message>
    <message>
        <source>Undecided: the target had %1 cores, not %2. It held %3 %4.</source>
        <translation>Не решено: ядер у цели было %1, а не %2. Она выдержала %3 %4.</translation>
    </message>
    <message>
        <source>Verified: sizing predicted %1 %2 on %3 cores, and the target held %4.</source>
        <translation>Подтверждено: обещано %1 %2 при числе ядер %3, выдержано %4.</translation>
    </message>
    <message>
        <source>Refuted: sizing predicted %1 %2 on %3 cores, but the target held only %4, limited by %5.</source>
        <translation>Опровергнуто: обещано %1 %2 при числе ядер %3, но выдержано лишь %4; ограничение — %5.</translation>
    </message>
    <message>
        <source>Refuted: sizing predicted %1 %2 on %3 cores, but the target held none of the loads that were tried.</source>
        <translation>Опровергнуто: обещано %1 %2 при числе ядер %3, но не выдержана ни одна из опробованных нагрузок.</translation>
    </message>
    <message>
        <source>Undecided: no trusted stage reached the predicted %1 %2.</source>
        <translation>Не решено: ни один достоверный этап не достиг обещанных %1 %2.</translation>
    </message>
    <message>
        <source>These runs show no difference in cores or replicas, so they give no scaling curve. Probe the target&apos;s quota or replicas, or sweep a variable named `cores` or `replicas`.</source>
        <translation>Эти прогоны не различаются числом ядер или реплик и не дают кривой масштабирования. Измеряйте датчиком квоту или реплики цели либо перебирайте переменную с именем `cores` или `replicas`.</translation>
    </message>
    <message>
        <source>Run %1 has no healthy, trusted level, so it cannot be part of a scaling curve.</source>
        <translation>В прогоне %1 нет нормального достоверного уровня, поэтому он не может войти в кривую масштабирования.</translation>
    </message>
    <message>
        <source>Give a demand to see how many instances it needs.</source>
        <translation>Если указать спрос, будет рассчитано нужное число экземпляров.</translation>
    </message>
    <message>
        <source>No stage was healthy, trusted and had its throughput measured.</source>
        <translation>Ни на одном нормальном достоверном уровне не измерена выполненная работа.</translation>
    </message>
    <message>
        <source>This run made no journeys, so a demand cannot be stated in them.</source>
        <translation>В этом прогоне не было сценариев, поэтому спрос нельзя задать в них.</translation>
    </message>
    <message>
        <source>This run does not show how much one user asks for. State the demand in requests a second, or run a journey with users.</source>
        <translation>Этот прогон не показывает, сколько запрашивает один пользователь. Задайте спрос в запросах в секунду или выполните сценарий с пользователями.</translation>
    </message>
    <message>
        <source>This run measured %1, so a demand cannot be stated in requests.</source>
        <translation>В этом прогоне измерялись %1, поэтому спрос нельзя задать в запросах.</translation>
    </message>
    <message>
        <source>Several runs give a measured scaling curve, so a straight line cannot be assumed for them.</source>
        <translation>Несколько прогонов дают измеренную кривую, поэтому предполагать для них прямую нельзя.</translation>
    </message>
    <message>
        <source>These runs measured different kinds of work.</source>
        <translation>В этих прогонах измерялась работа разного рода.</translation>
    </message>
    <message>
        <source>With more cores, another limit may come first. Verify a row beyond the knee before buying it.</source>
        <translation>При большем числе ядер раньше может наступить другое ограничение. Строку за перегибом проверьте до покупки.</translation>
    </message>
    <message>
        <source>The run never reached a knee, so an instance may carry more. Run higher levels.</source>
        <translation>Прогон не дошёл до перегиба, так что экземпляр может нести больше. Запустите более высокие уровни.</translation>
    </message>
    <message>
        <source>Sizing assumes that the target can use only as many cores as its threads kept busy in the run, or one if they were not measured. With more workers it may carry more.</source>
        <translation>Считается, что цель загрузит не больше ядер, чем её потоки в прогоне, и одно ядро, если потоки не измерялись. С большим числом рабочих процессов она может нести больше.</translation>
    </message>
    <message>
        <source>Sizing assumes that each instance has this limit to itself. If instances would share it, as they might share a rate limit or a slow dependency, size a run at one replica together with a run at two.</source>
        <translation>Считается, что у каждого экземпляра своё ограничение. Если оно общее, как лимит частоты или медленная зависимость, рассчитайте вместе прогоны с одной и двумя репликами.</translation>
    </message>
    <message>
        <source>The target&apos;s CPU was not measured, so each instance needs a machine like the one that it was tested on.</source>
        <translation>CPU цели не измерялся, поэтому каждому экземпляру нужна такая же машина, как при испытании.</translation>
    </message>
    <message>
        <source>No straight line fits these stages well, so the safer per-stage ratio is used.</source>
        <translation>Прямая плохо описывает эти этапы, поэтому взято более осторожное отношение по этапам.</translation>
    </message>
    <message>
        <source>Growth is a factor above zero, such as 1.5.</source>
        <translation>Рост — это множитель больше нуля, например 1.5.</translation>
    </message>
    <message>
        <source>Spare nodes are a whole number from 0.</source>
        <translation>Число резервных узлов — целое, от 0.</translation>
    </message>
    <message>
        <source>A currency is a sign or a code, such as $ or EUR.</source>
        <translation>Валюта — это знак или код, например $ или EUR.</translation>
    </message>
    <message>
        <source>A demand in participants needs a room size.</source>
        <translation>Для спроса в участниках нужен размер комнаты.</translation>
    </message>
    <message>
        <source>A room has at least two people, and each sees at least one.</source>
        <translation>В комнате не меньше двух человек, и каждый видит хотя бы одного.</translation>
    </message>
    <message>
        <source>at a price of %1</source>
        <translation>по цене %1</translation>
    </message>
    <message>
        <source>%1 an hour</source>
        <translation>%1 в час</translation>
    </message>
    <message>
        <source>%1 a month</source>
        <translation>%1 в месяц</translation>
    </message>
    <message>
        <source>%1 a year</source>
        <translation>%1 в год</translation>
    </message>
    <message>
        <source>1 core</source>
        <translation>1 ядро</translation>
    </message>
    <message>
        <source>the machine that was tested</source>
        <translation>испытанная машина</translation>
    </message>
    <message>
        <source>%1 in `%2`</source>
        <translation>%1 в `%2`</translation>
    </message>
    <message>
        <source>For %1 %2 within your thresholds</source>
        <translation>Для %1 %2 в пределах ваших порогов</translation>
    </message>
    <message>
        <source>For %1 %2</source>
        <translation>Для %1 %2</translation>
    </message>
    <message>
        <source>%1: no number of machines will do, since each added replica gained less than the last.</source>
        <translation>%1: не хватит никакого числа машин, так как каждая новая реплика давала меньше предыдущей.</translation>
    </message>
    <message>
        <source>By extrapolation, a %1-core machine at up to %2 % use carries %3, limited by %4.</source>
        <translation>По экстраполяции, %1-ядерная машина при загрузке до %2 % несёт %3; ограничение — %4.</translation>
    </message>
    <message>
        <source>A %1-core machine at up to %2 % use carries %3, limited by %4.</source>
        <translation>%1-ядерная машина при загрузке до %2 % несёт %3; ограничение — %4.</translation>
    </message>
    <message>
        <source>Measured %1 by cores: %2. %3</source>
        <translation>Измерено, %1 по числу ядер: %2. %3</translation>
    </message>
    <message>
        <source>Measured %1 by replicas: %2. %3</source>
        <translation>Измерено, %1 по числу реплик: %2. %3</translation>
    </message>
    <message>
        <source>Beyond that, no gain is assumed.</source>
        <translation>Дальше прирост не предполагается.</translation>
    </message>
    <message>
        <source>one thread</source>
        <translation>один поток</translation>
    </message>
    <message>
        <source>its busiest thread</source>
        <translation>самый загруженный поток</translation>
    </message>
    <message>
        <source>its measured scaling</source>
        <translation>измеренное масштабирование</translation>
    </message>
    <message>
        <source>the highest load tested</source>
        <translation>наибольшая испытанная нагрузка</translation>
    </message>
    <message>
        <source>what its verification measured</source>
        <translation>результат проверки</translation>
    </message>
    <message>
        <source>journeys/s</source>
        <translation>сценариев/с</translation>
    </message>
    <message>
        <source>concurrent users</source>
        <translation>одновременных пользователей</translation>
    </message>
    <message>
        <source>participants</source>
        <translation>участников</translation>
    </message>
    <message>
        <source>The demand is %1 times today&apos;s %2.</source>
        <translation>Спрос — это сегодняшние %2, умноженные на %1.</translation>
    </message>
    <message>
        <source>Each node runs %1 replicas.</source>
        <translation>Реплик на каждом узле: %1.</translation>
    </message>
    <message>
        <source>Beside these nodes for `%1`, `%2` needs %3 cores of its own.</source>
        <translation>Кроме этих узлов для `%1`, звену `%2` нужны свои ядра: %3.</translation>
    </message>
    <message>
        <source>Verified: on such a machine, it held %1 %2.</source>
        <translation>Подтверждено: на такой машине выдержано %1 %2.</translation>
    </message>
    <message>
        <source>A higher estimate failed verification: on such a machine, it held %1 %2.</source>
        <translation>Большее обещание опровергнуто: на такой машине выдержано %1 %2.</translation>
    </message>
    <message>
        <source>No measurement supports this figure.</source>
        <translation>Измерения этого не подтверждают.</translation>
    </message>
    <message>
        <source>Extrapolated: each instance would get %1 %2, but the test only showed that it holds %3. Verify this on one such machine before buying.</source>
        <translation>Экстраполяция: экземпляру отводится %1 %2, а при испытании он выдержал не более %3. До покупки проверьте это на одной такой машине.</translation>
    </message>
    <message>
        <source>Measured: each instance would get %1 %2, and it held up to %3 in the test.</source>
        <translation>Измерено: экземпляру отводится %1 %2, а при испытании он выдержал до %3.</translation>
    </message>
    <message>
        <source>Given the uncertainty of the measurements, you need %1 to %2 nodes.</source>
        <translation>Измерения допускают от %1 до %2 узлов.</translation>
    </message>
    <message>
        <source>Fewer nodes may be enough. Run higher levels to find out.</source>
        <translation>Узлов может хватить и меньше; это покажут более высокие уровни.</translation>
    </message>
    <message>
        <source>CPU allows %1 on %2 usable cores, by the model and the stages on either side.</source>
        <translation>CPU допускает %1 при доступных ядрах (%2), по модели и соседним этапам.</translation>
    </message>
    <message>
        <source>The load that it held in the test, scaled to these cores, is %1.</source>
        <translation>Выдержанная нагрузка в пересчёте на эти ядра: %1.</translation>
    </message>
    <message>
        <source>The range comes from how much the CPU cost varied between stages, and from the gap between the last good and the first bad level.</source>
        <translation>Из разброса затрат по этапам и из промежутка между последним хорошим и первым плохим уровнем.</translation>
    </message>
    <message>
        <source>The nodes at either end of the range.</source>
        <translation>Число узлов на обоих концах диапазона.</translation>
    </message>
    <message>
        <source>One instance cannot use the whole machine. This many fit its usable cores, memory and network.</source>
        <translation>Один экземпляр не может занять всю машину. Столько помещается в её доступные ядра, память и сеть.</translation>
    </message>
    <message>
        <source>The nodes if each runs as many instances as fit, with the spares.</source>
        <translation>Число узлов вместе с резервными, если на каждом столько экземпляров, сколько помещается.</translation>
    </message>
    <message>
        <source>A demand of %1, read off the measured scaling curve, and %3 spare.</source>
        <translation>Спрос %1 по измеренной кривой масштабирования, плюс резерв: %3.</translation>
    </message>
    <message>
        <source>A demand of %1 ÷ %2 on each node, rounded up, and %3 spare.</source>
        <translation>Спрос %1 ÷ %2 на узел с округлением вверх, плюс резерв: %3.</translation>
    </message>
    <message>
        <source>verified</source>
        <translation>подтверждено</translation>
    </message>
    <message>
        <source>refuted</source>
        <translation>опровергнуто</translation>
    </message>
    <message>
        <source>Nodes with spares</source>
        <translation>Узлов с резервом</translation>
    </message>
    <message>
        <source>Range of nodes</source>
        <translation>Диапазон узлов</translation>
    </message>
    <message>
        <source>Instances that fit</source>
        <translation>Помещается экземпляров</translation>
    </message>
    <message>
        <source>Nodes if fully packed</source>
        <translation>Узлов при уплотнении</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>Звено</translation>
    </message>
    <message>
        <source>Load held when verified</source>
        <translation>Выдержано при проверке</translation>
    </message>
    <message>
        <source>Cores at the highest healthy load</source>
        <translation>Ядер при наибольшей нормальной нагрузке</translation>
    </message>
    <message>
        <source>Cores for the demand</source>
        <translation>Ядер для спроса</translation>
    </message>
    <message>
        <source>its CPU quota</source>
        <translation>квота CPU</translation>
    </message>
    <message>
        <source>a pool</source>
        <translation>пул</translation>
    </message>
    <message>
        <source>a rate limit</source>
        <translation>лимит частоты</translation>
    </message>
    <message>
        <source>a cap on connections</source>
        <translation>предел соединений</translation>
    </message>
    <message>
        <source>the disk</source>
        <translation>диск</translation>
    </message>
    <message>
        <source>the network</source>
        <translation>сеть</translation>
    </message>
    <message>
        <source>the database</source>
        <translation>база данных</translation>
    </message>
    <message>
        <source>an unknown cause</source>
        <translation>неизвестная причина</translation>
    </message>
    <message numerus="yes">
        <source>%n threads of %1 are at %2 %</source>
        <translation>
            <numerusform>%n поток %1 загружен на %2 %</numerusform>
            <numerusform>%n потока %1 загружены на %2 %</numerusform>
            <numerusform>%n потоков %1 загружены на %2 %</numerusform>
        </translation>
    </message>
    <message>
        <source>One thread of %1 is at %2 %</source>
        <translation>Один поток %1 загружен на %2 %</translation>
    </message>
    <message>
        <source>more cores will not help, but more processes will</source>
        <translation>помогут не новые ядра, а новые процессы</translation>
    </message>
    <message numerus="yes">
        <source>About %n request(s) served at once while CPU is at %1 % of a core</source>
        <translation>
            <numerusform>Одновременно обслуживается примерно %n запрос при загрузке CPU в %1 % ядра</numerusform>
            <numerusform>Одновременно обслуживается примерно %n запроса при загрузке CPU в %1 % ядра</numerusform>
            <numerusform>Одновременно обслуживается примерно %n запросов при загрузке CPU в %1 % ядра</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>About %n request(s) of `%1` served at once while CPU is at %2 % of a core</source>
        <translation>
            <numerusform>Одновременно обслуживается примерно %n запрос `%1` при загрузке CPU в %2 % ядра</numerusform>
            <numerusform>Одновременно обслуживается примерно %n запроса `%1` при загрузке CPU в %2 % ядра</numerusform>
            <numerusform>Одновременно обслуживается примерно %n запросов `%1` при загрузке CPU в %2 % ядра</numerusform>
        </translation>
    </message>
    <message>
        <source>look for a lock, or a single worker</source>
        <translation>ищите блокировку или единственный обработчик</translation>
    </message>
    <message>
        <source>look for a pool of %1, or a slow dependency behind one</source>
        <translation>ищите пул размером %1 или медленную зависимость за ним</translation>
    </message>
    <message>
        <source>The bottleneck is unknown</source>
        <translation>Узкое место неизвестно</translation>
    </message>
    <message>
        <source>it serves %1 a second, or %2 at once, and turns the rest away</source>
        <translation>цель обслуживает %1 в секунду, или %2 одновременно, а остальным отказывает</translation>
    </message>
    <message>
        <source>: </source>
        <translation>: </translation>
    </message>
    <message>
        <source>look for a cap on either</source>
        <translation>ищите предел того или другого</translation>
    </message>
    <message>
        <source>The bottleneck is unknown (ruled out: %1)</source>
        <translation>Узкое место неизвестно (исключено: %1)</translation>
    </message>
    <message numerus="yes">
        <source>about %n request(s) served at once</source>
        <translation>
            <numerusform>одновременно обслуживается примерно %n запрос</numerusform>
            <numerusform>одновременно обслуживается примерно %n запроса</numerusform>
            <numerusform>одновременно обслуживается примерно %n запросов</numerusform>
        </translation>
    </message>
    <message>
        <source>add a lower level that stays healthy, so that the two can be compared</source>
        <translation>добавьте для сравнения уровень, который выдерживается</translation>
    </message>
    <message>
        <source>add a `process`, `docker` or `cgroup` probe of the target</source>
        <translation>добавьте для цели датчик `process`, `docker` или `cgroup`</translation>
    </message>
    <message>
        <source>CPU is near a limit but not at it, so add a higher level</source>
        <translation>CPU близок к пределу, но не достиг его, поэтому добавьте уровень выше</translation>
    </message>
    <message>
        <source>add a probe of what the target calls, such as `postgres`, or a higher level</source>
        <translation>добавьте датчик для того, к чему обращается цель, например `postgres`, или уровень выше</translation>
    </message>
    <message>
        <source>%1; %2.</source>
        <translation>%1; %2.</translation>
    </message>
    <message numerus="yes">
        <source>The kernel killed %n process(es) of `%1` for lack of memory</source>
        <translation>
            <numerusform>Ядро завершило %n процесс `%1` из-за нехватки памяти</numerusform>
            <numerusform>Ядро завершило %n процесса `%1` из-за нехватки памяти</numerusform>
            <numerusform>Ядро завершило %n процессов `%1` из-за нехватки памяти</numerusform>
        </translation>
    </message>
    <message>
        <source>raise its memory limit, or have it serve fewer at once</source>
        <translation>поднимите лимит памяти или уменьшите число одновременных запросов</translation>
    </message>
    <message>
        <source>Work stalls on memory %1 % of the time, with `%3` held to %2 MiB</source>
        <translation>Работа ждёт память %1 % времени, а `%3` ограничен %2 МиБ</translation>
    </message>
    <message>
        <source>give it more memory</source>
        <translation>выделите больше памяти</translation>
    </message>
    <message>
        <source>`%3` uses %1 cores of a CPU quota of %2</source>
        <translation>`%3` занимает %1 из %2 ядер квоты CPU</translation>
    </message>
    <message>
        <source>raise the quota, or add instances</source>
        <translation>увеличьте квоту или добавьте экземпляры</translation>
    </message>
    <message>
        <source>The CPU is full, with `%3` using %1 of %2 cores</source>
        <translation>CPU полностью занят, `%3` использует %1 из %2 ядер</translation>
    </message>
    <message>
        <source>add cores, or make the work cheaper</source>
        <translation>добавьте ядра или удешевите работу</translation>
    </message>
    <message>
        <source>In `%3`, %1 of %2 active sessions wait for a lock</source>
        <translation>В `%3` блокировку ждут %1 из %2 активных сеансов</translation>
    </message>
    <message>
        <source>more instances will not help, but shorter transactions or fewer writes to one row will</source>
        <translation>помогут не новые экземпляры, а более короткие транзакции или меньше записей в одну строку</translation>
    </message>
    <message>
        <source>In `%3`, %1 of %2 active sessions wait for the disk</source>
        <translation>В `%3` диск ждут %1 из %2 активных сеансов</translation>
    </message>
    <message>
        <source>give the database faster storage or more memory, and see its statements in the evidence</source>
        <translation>дайте базе данных более быстрый диск или больше памяти и посмотрите её запросы в свидетельствах</translation>
    </message>
    <message>
        <source>Threads of `%3` wait for the disk, which stalls work %1 % of the time</source>
        <translation>Потоки `%3` ждут диск, из-за чего работа стоит %1 % времени</translation>
    </message>
    <message>
        <source>use a faster disk, raise its limit, or read and write less</source>
        <translation>возьмите диск быстрее, поднимите его лимит или читайте и пишите меньше</translation>
    </message>
    <message>
        <source>A network link of `%3` is at %1 % of its speed</source>
        <translation>Сетевой канал `%3` загружен на %1 % своей скорости</translation>
    </message>
    <message>
        <source>use a faster link, or send less</source>
        <translation>возьмите канал быстрее или передавайте меньше</translation>
    </message>
    <message>
        <source>The kernel drops %1 UDP packets a second before they are read</source>
        <translation>Ядро отбрасывает непрочитанными %1 пакетов UDP в секунду</translation>
    </message>
    <message>
        <source>raise `net.core.rmem_max` and the server&apos;s receive buffer</source>
        <translation>увеличьте `net.core.rmem_max` и буфер приёма сервера</translation>
    </message>
    <message>
        <source>%1 % of TCP segments are sent again</source>
        <translation>%1 % сегментов TCP отправляется повторно</translation>
    </message>
    <message>
        <source>look for a full or lossy link</source>
        <translation>ищите переполненный канал или канал с потерями</translation>
    </message>
    <message>
        <source>Replies take %1 ms after their first byte, at %2 Mbit/s each</source>
        <translation>Ответы идут %1 мс после первого байта, каждый со скоростью %2 Мбит/с</translation>
    </message>
    <message>
        <source>look for a full link or a cap on bandwidth, or send less</source>
        <translation>ищите переполненный канал или предел полосы либо передавайте меньше</translation>
    </message>
    <message>
        <source>Even a TCP handshake takes %1 ms, up from %2</source>
        <translation>Даже установка соединения TCP занимает %1 мс вместо %2</translation>
    </message>
    <message>
        <source>look for a full link</source>
        <translation>ищите переполненный канал</translation>
    </message>
    <message>
        <source>It serves %1 requests a second and answers the rest with status %2</source>
        <translation>Цель обслуживает %1 запросов в секунду, а на остальные отвечает кодом %2</translation>
    </message>
    <message>
        <source>raise the rate limit, or exempt the test from it</source>
        <translation>поднимите лимит частоты или снимите его для теста</translation>
    </message>
    <message>
        <source>It lets %1 requests a second through, though each takes only %2 ms and CPU is to spare</source>
        <translation>Цель пропускает %1 запросов в секунду, хотя каждый занимает лишь %2 мс, а CPU есть в запасе</translation>
    </message>
    <message>
        <source>look for a rate limit that delays requests</source>
        <translation>ищите лимит частоты, который задерживает запросы</translation>
    </message>
    <message>
        <source>It serves %1 at once and turns the rest away</source>
        <translation>Цель обслуживает %1 одновременно, а остальным отказывает</translation>
    </message>
    <message>
        <source>raise its cap on connections</source>
        <translation>поднимите её предел соединений</translation>
    </message>
    <message>
        <source>Only about %1 of %2 connections are served</source>
        <translation>Обслуживается лишь около %1 из %2 соединений</translation>
    </message>
    <message>
        <source>look for a cap on connections, a thread for each, or slow accepting</source>
        <translation>ищите предел соединений, отдельный поток на каждое или медленный приём</translation>
    </message>
    <message>
        <source>`%3` has %1 files open, of a limit of %2</source>
        <translation>У `%3` открыто файлов: %1 при лимите %2</translation>
    </message>
    <message>
        <source>raise that limit</source>
        <translation>поднимите этот лимит</translation>
    </message>
    <message>
        <source>`%3` has %1 connections, of a limit of %2</source>
        <translation>У `%3` соединений: %1 при лимите %2</translation>
    </message>
    <message>
        <source>pool them, or raise `max_connections`</source>
        <translation>объедините их в пул или увеличьте `max_connections`</translation>
    </message>
    <message>
        <source>The listen queue overflows %1 times a second</source>
        <translation>Переполнений очереди приёма в секунду: %1</translation>
    </message>
    <message>
        <source>raise the server&apos;s backlog and `net.core.somaxconn`</source>
        <translation>увеличьте очередь приёма сервера и `net.core.somaxconn`</translation>
    </message>
    <message>
        <source>Busiest thread (%)</source>
        <translation>Самый загруженный поток (%)</translation>
    </message>
    <message>
        <source>Threads that wait for a core</source>
        <translation>Потоки в ожидании ядра</translation>
    </message>
    <message>
        <source>Threads that wait for a disk</source>
        <translation>Потоки в ожидании диска</translation>
    </message>
    <message>
        <source>Stalled on CPU (%)</source>
        <translation>Ожидание CPU (%)</translation>
    </message>
    <message>
        <source>Stalled on memory (%)</source>
        <translation>Ожидание памяти (%)</translation>
    </message>
    <message>
        <source>Stalled on a disk (%)</source>
        <translation>Ожидание диска (%)</translation>
    </message>
    <message>
        <source>Busiest disk (%)</source>
        <translation>Самый загруженный диск (%)</translation>
    </message>
    <message>
        <source>Disks (MiB/s)</source>
        <translation>Диски (МиБ/с)</translation>
    </message>
    <message>
        <source>Network link (%)</source>
        <translation>Сетевой канал (%)</translation>
    </message>
    <message>
        <source>Received (Mbit/s)</source>
        <translation>Принято (Мбит/с)</translation>
    </message>
    <message>
        <source>Sent (Mbit/s)</source>
        <translation>Отправлено (Мбит/с)</translation>
    </message>
    <message>
        <source>Listen-queue overflows (per s)</source>
        <translation>Переполнения очереди приёма (в с)</translation>
    </message>
    <message>
        <source>TCP retransmits (%)</source>
        <translation>Повторные отправки TCP (%)</translation>
    </message>
    <message>
        <source>UDP receive errors (per s)</source>
        <translation>Ошибки приёма UDP (в с)</translation>
    </message>
    <message>
        <source>Sessions that wait for a lock</source>
        <translation>Сеансы в ожидании блокировки</translation>
    </message>
    <message>
        <source>Sessions that wait for the disk</source>
        <translation>Сеансы в ожидании диска</translation>
    </message>
    <message>
        <source>a pool of %1</source>
        <translation>пул размером %1</translation>
    </message>
    <message numerus="yes">
        <source>its %n threads</source>
        <translation>
            <numerusform>%n поток</numerusform>
            <numerusform>%n потока</numerusform>
            <numerusform>%n потоков</numerusform>
        </translation>
    </message>
    <message>
        <source>The stage at %1 looked degraded (%2), but a higher one was healthy, so it counts as noise.</source>
        <translation>Этап на %1 выглядел как деградация (%2), но более высокий прошёл нормально, поэтому это считается шумом.</translation>
    </message>
    <message>
        <source>The target was still warming up at %1: its first replies took %2 times as long as the later ones. Set a `warmup`, so that they are not counted.</source>
        <translation>На %1 цель ещё прогревалась: первые ответы шли в %2 раза дольше последующих. Задайте `warmup`, чтобы они не учитывались.</translation>
    </message>
    <message>
        <source>There was an outage at %1 (%2), which higher levels did not repeat.</source>
        <translation>На %1 был сбой (%2), который не повторился на более высоких уровнях.</translation>
    </message>
    <message>
        <source>It started cold at %1 (%2); add a warm-up.</source>
        <translation>На %1 был холодный старт (%2); добавьте прогрев.</translation>
    </message>
    <message>
        <source>It does not recover: after the overload at %1 it no longer held %2.</source>
        <translation>Цель не восстанавливается: после перегрузки на %1 она уже не держала %2.</translation>
    </message>
    <message>
        <source>Provisional, since other programs kept the machine busy: %1 Run it again on a quiet machine.</source>
        <translation>Предварительно, так как машину занимали другие программы: %1 Повторите на свободной машине.</translation>
    </message>
    <message>
        <source>When overloaded, it still delivered %1 a second.</source>
        <translation>При перегрузке цель отдавала %1 в секунду.</translation>
    </message>
    <message>
        <source>CPU, of the cores that it is pinned to</source>
        <translation>CPU, от закреплённых ядер</translation>
    </message>
    <message>
        <source>CPU %1 cores where the lower levels point to %2</source>
        <translation>занято ядер CPU: %1, тогда как нижние уровни указывают на %2</translation>
    </message>
    <message>
        <source>a backlog grows, adding %1 ms to the wait every second</source>
        <translation>очередь растёт, добавляя к ожиданию %1 мс каждую секунду</translation>
    </message>
    <message>
        <source>at most %1 of the %2 requests a second finish</source>
        <translation>завершается не более %1 из %2 запросов в секунду</translation>
    </message>
    <message>
        <source>on average %1 of the %2 wait for seconds, far longer than most requests take</source>
        <translation>в среднем %1 из %2 ждут секундами, намного дольше большинства запросов</translation>
    </message>
    <message>
        <source>replies shrink from %1 to %2 bytes and come much faster, so some may be error pages with a good status</source>
        <translation>ответы сокращаются с %1 до %2 байт и приходят намного быстрее, так что часть из них может быть страницами ошибок с успешным кодом</translation>
    </message>
    <message>
        <source>since the overload at level %1, the target failed at level %2, which it had held</source>
        <translation>после перегрузки на уровне %1 цель не справилась с уровнем %2, который прежде держала</translation>
    </message>
    <message>
        <source>Restart the target and rerun, or give it a `cooldown`.</source>
        <translation>Перезапустите цель и повторите или задайте ей `cooldown`.</translation>
    </message>
    <message>
        <source>not recovered</source>
        <translation>не восстановилась</translation>
    </message>
    <message>
        <source>RUN is an id or a label. Every command takes --db PATH, --json and --help.
Exit status: 0 done, 1 the gate or a verification failed, 2 bad input, 3 the run could not be carried out, or a verification was undecided.
</source>
        <translation>RUN — номер или метка. Каждая команда принимает --db PATH, --json и --help.
Код выхода: 0 — готово, 1 — контроль не пройден или строка опровергнута, 2 — неверный ввод, 3 — прогон не удалось выполнить или строка осталась без решения.
</translation>
    </message>
    <message>
        <source>Recommends machines for this much load. `size` stores it with the run, and the other options too.</source>
        <translation>Подбирает машины для такой нагрузки. `size` сохраняет её в прогоне вместе с остальными параметрами.</translation>
    </message>
    <message>
        <source>What the demand counts: requests or journeys a second, users, participants or units. The default is the run&apos;s own units, or participants with --room-size.</source>
        <translation>requests или journeys (в секунду), users, participants или units, единицы самого прогона (по умолчанию; с --room-size — participants).</translation>
    </message>
    <message>
        <source>Headroom is the highest use allowed, in percent from 1 to 100.</source>
        <translation>Запас задаётся как предельная загрузка в процентах, от 1 до 100.</translation>
    </message>
    <message>
        <source>At up to %1 % use, the machine that was tested carries %2, limited by %3.</source>
        <translation>При загрузке до %1 % испытанная машина несёт %2; ограничение — %3.</translation>
    </message>
    <message>
        <source>--%1 takes no percentage. For 20 % more demand, give --growth 1.2.</source>
        <translation>--%1 не принимает проценты. Чтобы увеличить спрос на 20 %, укажите --growth 1.2.</translation>
    </message>
    <message>
        <source>`%1` is not the price of a whole machine for an hour, a month or a year</source>
        <translation>`%1` — не цена целой машины за час, месяц или год</translation>
    </message>
    <message>
        <source>Memory not reserved (MiB)</source>
        <translation>Незарезервированная память (МиБ)</translation>
    </message>
    <message>
        <source>Memory was not checked: it was not measured.</source>
        <translation>Память не проверялась: она не измерена.</translation>
    </message>
    <message>
        <source>On one node, %1 %2 take up to %3 %4.</source>
        <translation>На одном узле %1 %2 занимают до %3 %4.</translation>
    </message>
    <message>
        <source>Extrapolated: each instance would get %1 %2, and the test never went below %3.</source>
        <translation>Экстраполяция: экземпляру отводится %1 %2, а ниже %3 он не испытывался.</translation>
    </message>
    <message>
        <source>Measured: each instance would get %1 %2, which is within the loads that it held in the test.</source>
        <translation>Измерено: экземпляру отводится %1 %2, что лежит среди выдержанных им нагрузок.</translation>
    </message>
    <message>
        <source>latency %1 ms, against %2 at a higher level</source>
        <translation>задержка %1 мс против %2 на более высоком уровне</translation>
    </message>
    <message>
        <source>To choose the hosts, give --host for each one to keep.</source>
        <translation>Чтобы выбрать хосты, укажите --host для каждого нужного.</translation>
    </message>
    <message>
        <source>A host of the HAR file to keep; give it once for each. Without it, the first page&apos;s site.</source>
        <translation>Хост из файла HAR, который нужно оставить; указывается для каждого. Без него — сайт первой страницы.</translation>
    </message>
    <message>
        <source>Orders study</source>
        <translation>Исследование заказов</translation>
    </message>
    <message>
        <source>A mix with varied data, an upload and a token that expires.</source>
        <translation>Смесь с разными данными, загрузкой файла и истекающим токеном.</translation>
    </message>
    <message>
        <source>curl reads {a,b} and [1-9] in an address as a pattern. Add --globoff to send them as they are, or draft one address and vary it with {{$pick(a,b)}} or {{$random(1,9)}}</source>
        <translation>curl считает {a,b} и [1-9] в адресе шаблоном. Добавьте --globoff, чтобы отправить их как есть, или возьмите один адрес и меняйте его через {{$pick(a,b)}} или {{$random(1,9)}}</translation>
    </message>
    <message>
        <source>--%1 names the file %2, which cannot be read from here</source>
        <translation>в --%1 указан файл %2, который отсюда не прочитать</translation>
    </message>
    <message>
        <source>--%1 holds a variable, whose value would not be encoded; use --data</source>
        <translation>в --%1 есть переменная, значение которой не было бы закодировано; используйте --data</translation>
    </message>
    <message>
        <source>curl takes only one of --data, --form and --upload-file</source>
        <translation>curl принимает только одно из --data, --form и --upload-file</translation>
    </message>
    <message>
        <source>--%1 `%2` is more than a field takes: name=text, or name=@file with its ;type=</source>
        <translation>--%1 `%2` сложнее, чем допускает поле: имя=текст или имя=@файл с его ;type=</translation>
    </message>
    <message>
        <source>the file of --cookie is not one that --cookie-jar wrote</source>
        <translation>файл из --cookie записан не через --cookie-jar</translation>
    </message>
    <message>
        <source>Left out: --http2, which without TLS only offers an upgrade. Use --http2-prior-knowledge.</source>
        <translation>Пропущено: --http2, который без TLS лишь предлагает сменить протокол. Используйте --http2-prior-knowledge.</translation>
    </message>
    <message>
        <source>curl&apos;s option `%1` has no counterpart in a workload</source>
        <translation>у параметра curl `%1` нет соответствия в нагрузке</translation>
    </message>
    <message>
        <source>The method is sent in capital letters.</source>
        <translation>Метод отправляется заглавными буквами.</translation>
    </message>
    <message>
        <source>--user needs a name and a password that are written out; give an Authorization header instead</source>
        <translation>для --user нужны явно записанные имя и пароль; задайте вместо него заголовок Authorization</translation>
    </message>
    <message>
        <source>The header %1 is not removed: a workload may add its own.</source>
        <translation>Заголовок %1 не убирается: нагрузка может добавить свой.</translation>
    </message>
    <message>
        <source>Left out: the header %1, with which the server would only confirm a cache.</source>
        <translation>Пропущен заголовок %1, с которым сервер лишь подтверждал бы кеш.</translation>
    </message>
    <message>
        <source>The body is sent with its length, and not in chunks.</source>
        <translation>Тело отправляется с длиной, а не частями.</translation>
    </message>
    <message>
        <source>The values of the repeated header %1 are sent in one line.</source>
        <translation>Значения повторяющегося заголовка %1 отправляются одной строкой.</translation>
    </message>
    <message>
        <source>Spaces and letters beyond ASCII in an address are sent as a browser escapes them.</source>
        <translation>Пробелы и буквы вне ASCII в адресе кодируются так, как это делает браузер.</translation>
    </message>
    <message>
        <source>The file is sent with the Content-Type of its name.</source>
        <translation>Файл отправляется с Content-Type по его имени.</translation>
    </message>
    <message>
        <source>the form has the field `%1` more than once, which a workload cannot send</source>
        <translation>поле `%1` встречается в форме несколько раз, а нагрузка так отправить не может</translation>
    </message>
    <message>
        <source>A form&apos;s fields are sent in the order of their names, and then its files.</source>
        <translation>Поля формы отправляются по порядку имён, а за ними — файлы.</translation>
    </message>
    <message>
        <source>The commands differ in `%1`; the last one counts for all.</source>
        <translation>Команды различаются в `%1`; для всех действует последняя.</translation>
    </message>
    <message>
        <source>Left out: `%1`, which a stream does not have.</source>
        <translation>Пропущен ключ `%1`, которого у потока нет.</translation>
    </message>
    <message>
        <source>The uploaded file %1 is not in the recording. Put it beside the experiment file.</source>
        <translation>Загруженного файла %1 в записи нет. Положите его рядом с файлом эксперимента.</translation>
    </message>
    <message>
        <source>The recording does not have the %1 bytes that were sent to %2 as they were. Give that step a `body_file`.</source>
        <translation>В записи нет в исходном виде байтов (%1), отправленных на %2. Задайте этому шагу `body_file`.</translation>
    </message>
    <message numerus="yes">
        <source>Left out: %n request(s) that the browser&apos;s cache answered.</source>
        <translation>
            <numerusform>Пропущен %n запрос, на который ответил кеш браузера.</numerusform>
            <numerusform>Пропущено %n запроса, на которые ответил кеш браузера.</numerusform>
            <numerusform>Пропущено %n запросов, на которые ответил кеш браузера.</numerusform>
        </translation>
    </message>
    <message>
        <source>the HAR file has no request to %1; it has %2</source>
        <translation>в файле HAR нет запросов к %1; в нём есть %2</translation>
    </message>
    <message>
        <source>The recording has no credentials: no Cookie and no Authorization. Chrome leaves them out unless it is told to export sensitive data. A step that is sent to a login page will fail.</source>
        <translation>В записи нет учётных данных: ни Cookie, ни Authorization. Chrome убирает их, если не разрешить экспорт конфиденциальных данных. Шаг, который отправят на страницу входа, завершится ошибкой.</translation>
    </message>
    <message>
        <source>the command has the shell work out a value, as in $(...); put that value in an environment variable</source>
        <translation>в команде оболочка вычисляет значение, как в $(...); поместите это значение в переменную окружения</translation>
    </message>
    <message>
        <source>the command holds bytes that are not text; save them in a file, and send it with --data-binary @FILE</source>
        <translation>в команде есть байты, не являющиеся текстом; сохраните их в файл и отправьте его через --data-binary @FILE</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Начальное число</translation>
    </message>
    <message>
        <source>Runs with the same seed send the same random values.</source>
        <translation>Прогоны с одним начальным числом отправляют одни и те же случайные значения.</translation>
    </message>
    <message>
        <source>Heartbeat message</source>
        <translation>Сообщение пульса</translation>
    </message>
    <message>
        <source>Sent in place of a ping.</source>
        <translation>Отправляется вместо ping.</translation>
    </message>
    <message>
        <source>Heartbeat reply</source>
        <translation>Ответ на пульс</translation>
    </message>
    <message>
        <source>The whole message that answers it. A * at the end stands for any ending.</source>
        <translation>Ответное сообщение целиком. Знак * в конце означает любое окончание.</translation>
    </message>
    <message>
        <source>`heartbeat_message` goes with `heartbeat_reply` and `heartbeat`, on a plain socket</source>
        <translation>`heartbeat_message` задаётся вместе с `heartbeat_reply` и `heartbeat` на обычном сокете</translation>
    </message>
    <message>
        <source>Body from a file</source>
        <translation>Тело из файла</translation>
    </message>
    <message>
        <source>Fill in the file&apos;s values</source>
        <translation>Подставлять в него значения</translation>
    </message>
    <message>
        <source>Replaces the {{values}} in a text file. A binary file is always sent as it is.</source>
        <translation>В текстовом файле. Двоичный всегда отправляется как есть.</translation>
    </message>
    <message>
        <source>Files to upload</source>
        <translation>Файлы для загрузки</translation>
    </message>
    <message>
        <source>File types</source>
        <translation>Типы файлов</translation>
    </message>
    <message>
        <source>The Content-Type of an upload whose file name does not show it.</source>
        <translation>Для файла, по имени которого тип не понять.</translation>
    </message>
    <message>
        <source>give only one of `body`, `body_file`, and `form` with its `files`</source>
        <translation>задайте что-то одно: `body`, `body_file` или `form` с её `files`</translation>
    </message>
    <message>
        <source>`%1` is not one of the `files`</source>
        <translation>`%1` нет среди `files`</translation>
    </message>
    <message>
        <source>The default is GET, or POST for a form or a file.</source>
        <translation>Без него — GET, а для формы или файла — POST.</translation>
    </message>
    <message>
        <source>Fresh connections</source>
        <translation>Новые соединения</translation>
    </message>
    <message>
        <source>Each request opens a new one, so that handshakes are part of the load.</source>
        <translation>Каждый запрос открывает новое, так что рукопожатия входят в нагрузку.</translation>
    </message>
    <message>
        <source>Nothing gives {{%1}} a value, so it is sent as it is written; add a [[workload.data]] file with that column, or use one of %2</source>
        <translation>Для {{%1}} нет значения, поэтому оно отправляется как написано; добавьте файл [[workload.data]] с таким столбцом или используйте одно из %2</translation>
    </message>
    <message>
        <source>the body is not in its Content-Encoding</source>
        <translation>тело не соответствует своему Content-Encoding</translation>
    </message>
    <message>
        <source>The Host header does not name the server in the TLS handshake; put the name in `url`, and its address in `resolve`</source>
        <translation>Заголовок Host не называет сервер в рукопожатии TLS; укажите имя в `url`, а его адрес в `resolve`</translation>
    </message>
    <message>
        <source>Each journey opens new connections. The default follows “Fresh cookies”.</source>
        <translation>Каждый сценарий открывает свои. Если не задано, так происходит при новых cookie.</translation>
    </message>
    <message>
        <source>Log in again on status</source>
        <translation>Входить заново при статусе</translation>
    </message>
    <message>
        <source>On one of these statuses, the user repeats the login steps (those with once = true), and then the step that got it.</source>
        <translation>Пользователь повторяет однократные шаги, а затем шаг, получивший этот статус.</translation>
    </message>
    <message>
        <source>Log in again after</source>
        <translation>Входить заново через</translation>
    </message>
    <message>
        <source>Once this long has passed since a user&apos;s last login, the user logs in again before the next journey.</source>
        <translation>Перед первым сценарием, который начнётся через это время после последнего входа.</translation>
    </message>
    <message>
        <source>With a rate, journeys beyond this many wait, and the wait counts as latency.</source>
        <translation>При заданной частоте сценарии сверх этого числа ждут, и ожидание входит в задержку.</translation>
    </message>
    <message>
        <source>`%1` repeats the steps with once = true, and there are none</source>
        <translation>`%1` повторяет шаги с once = true, а таких нет</translation>
    </message>
    <message>
        <source>One of its functions runs, at the stage&apos;s level. Its other scenarios and its thresholds are set aside.</source>
        <translation>Выполняется одна его функция на уровне этапа. Остальные его сценарии и пороги не используются.</translation>
    </message>
    <message>
        <source>k6 runs only the script&apos;s scenario `%1`. Set aside: %2. Add a workload with its `function` for each.</source>
        <translation>k6 выполняет только сценарий `%1`. Не используются: %2. Добавьте для каждого нагрузку с его `function`.</translation>
    </message>
    <message>
        <source>The k6 script&apos;s thresholds on %1 are set aside; state them as [[threshold]].</source>
        <translation>Пороги скрипта k6 на %1 не используются; задайте их как [[threshold]].</translation>
    </message>
    <message>
        <source>Resolve</source>
        <translation>Адреса хостов</translation>
    </message>
    <message>
        <source>Connects to these addresses, separated by commas, instead of looking the host up. The Host header and TLS still use its name.</source>
        <translation>Хост и адреса для подключения к нему через запятую. В заголовке Host и сертификате остаётся его имя.</translation>
    </message>
    <message>
        <source>Client certificate</source>
        <translation>Сертификат клиента</translation>
    </message>
    <message>
        <source>Client key</source>
        <translation>Ключ клиента</translation>
    </message>
    <message>
        <source>PEM, without a password. Leave it out if the certificate&apos;s file holds it.</source>
        <translation>PEM без пароля. Не указывайте, если он есть в файле сертификата.</translation>
    </message>
    <message>
        <source>Resume TLS sessions</source>
        <translation>Возобновлять сеансы TLS</translation>
    </message>
    <message>
        <source>New connections skip the full handshake, as a returning visitor&apos;s do.</source>
        <translation>Новые соединения обходятся без полного рукопожатия, как у вернувшегося посетителя.</translation>
    </message>
    <message>
        <source>a `proxy` finds the addresses itself; remove it or `resolve`</source>
        <translation>`proxy` сам находит адреса; уберите его или `resolve`</translation>
    </message>
    <message>
        <source>no request goes to `%1`; write a host of `url`, without its port</source>
        <translation>ни один запрос не идёт на `%1`; укажите хост из `url` без порта</translation>
    </message>
    <message>
        <source>`%1` needs an address such as 127.0.0.2 or 127.0.0.2:8443</source>
        <translation>для `%1` нужен адрес вида 127.0.0.2 или 127.0.0.2:8443</translation>
    </message>
    <message>
        <source>`client_key` needs a `client_cert`</source>
        <translation>для `client_key` нужен `client_cert`</translation>
    </message>
    <message>
        <source>`%1` takes pairs of hexadecimal digits, such as 08 96 01</source>
        <translation>`%1` принимает пары шестнадцатеричных цифр, например 08 96 01</translation>
    </message>
    <message>
        <source>give only one of `send`, `send_hex` and `send_file`</source>
        <translation>задайте только одно из `send`, `send_hex` и `send_file`</translation>
    </message>
    <message>
        <source>The message, or a Phoenix event&apos;s JSON payload. Values such as {{$uuid}} are filled in. Leave it out only to wait.</source>
        <translation>Сообщение или JSON события Phoenix. Значения вроде {{$uuid}} подставляются. Не указывайте, чтобы только ждать.</translation>
    </message>
    <message>
        <source>Send bytes</source>
        <translation>Отправить байты</translation>
    </message>
    <message>
        <source>A binary message, in hexadecimal.</source>
        <translation>Двоичное сообщение в шестнадцатеричной записи.</translation>
    </message>
    <message>
        <source>Send a file</source>
        <translation>Отправить файл</translation>
    </message>
    <message>
        <source>The file is sent as one binary message.</source>
        <translation>Одним двоичным сообщением.</translation>
    </message>
    <message>
        <source>Reply contains bytes</source>
        <translation>Ответ содержит байты</translation>
    </message>
    <message>
        <source>a Phoenix message is JSON; use `send`</source>
        <translation>сообщение Phoenix — это JSON; используйте `send`</translation>
    </message>
    <message>
        <source>Without `expect`, the next message of any kind is timed as the reply, even somebody else&apos;s broadcast</source>
        <translation>Без `expect` ответом считается любое следующее сообщение, даже чужая рассылка</translation>
    </message>
    <message>
        <source>Answers to pings</source>
        <translation>Ответы на ping</translation>
    </message>
    <message>
        <source>%1 took no connection at %2 (%3), so its other addresses got that load.</source>
        <translation>%1 не принял соединение по адресу %2 (%3), поэтому эту нагрузку получили другие его адреса.</translation>
    </message>
    <message>
        <source>`client_cert` holds no certificate in PEM form</source>
        <translation>в `client_cert` нет сертификата в формате PEM</translation>
    </message>
    <message>
        <source>`client_key` must hold this certificate&apos;s key, in PEM form and without a password</source>
        <translation>в `client_key` должен быть ключ этого сертификата в формате PEM и без пароля</translation>
    </message>
    <message>
        <source>CSV file</source>
        <translation>Файл CSV</translation>
    </message>
    <message>
        <source>Write {{column}} to use a value. Each request or journey takes a new row.</source>
        <translation>Пишите {{column}}, чтобы подставить значение. Каждый запрос или сценарий берёт новую строку.</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>Порядок</translation>
    </message>
    <message>
        <source>sequential starts again after the last row. unique uses each row once, over all workers and stages.</source>
        <translation>sequential после последней строки начинает сначала. unique использует каждую строку один раз на все генераторы и этапы.</translation>
    </message>
    <message>
        <source>{{%1}} is not one of %2</source>
        <translation>{{%1}} нет среди %2</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Данные</translation>
    </message>
    <message>
        <source>Add a data file</source>
        <translation>Добавить файл данных</translation>
    </message>
    <message>
        <source>two files have the column `%1`; rename one</source>
        <translation>столбец `%1` есть в двух файлах; переименуйте один</translation>
    </message>
    <message>
        <source>nothing uses this file; write {{column}} where a value belongs</source>
        <translation>этот файл нигде не используется; напишите {{column}} там, где нужно значение</translation>
    </message>
    <message>
        <source>the file must have the column `%1` exactly once</source>
        <translation>столбец `%1` должен встречаться в файле ровно один раз</translation>
    </message>
    <message>
        <source>line %1 of the file has more values than the header; put quotes around one that holds the separator</source>
        <translation>в строке %1 файла больше значений, чем в заголовке; возьмите в кавычки то, в котором есть разделитель</translation>
    </message>
    <message>
        <source>line %1 of the file has no `%2`</source>
        <translation>в строке %1 файла нет `%2`</translation>
    </message>
    <message>
        <source>the file has no rows below its header</source>
        <translation>в файле нет строк под заголовком</translation>
    </message>
    <message>
        <source>every row of a data file had been used</source>
        <translation>все строки файла данных уже использованы</translation>
    </message>
    <message>
        <source>For a private certificate set `ca_file`. A server may also need its name in `url`, with its address in `resolve`, or a `client_cert`.</source>
        <translation>Для частного сертификата задайте `ca_file`. Серверу также может понадобиться его имя в `url` с адресом в `resolve` или `client_cert`.</translation>
    </message>
    <message>
        <source>Add rows to the file whose `order` is &quot;unique&quot;, or choose another order.</source>
        <translation>Добавьте строки в файл, у которого `order` равен &quot;unique&quot;, или выберите другой порядок.</translation>
    </message>
    <message>
        <source>Repeated logins</source>
        <translation>Повторные входы</translation>
    </message>
    <message>
        <source>Logins that `relogin_on` or `relogin_every` called for.</source>
        <translation>Входы, вызванные `relogin_on` или `relogin_every`.</translation>
    </message>
    <message>
        <source>Requests that were sent again, because a reused connection closed before any reply.</source>
        <translation>Запросы, отправленные повторно, потому что уже использованное соединение закрылось до ответа.</translation>
    </message>
    <message>
        <source>address %1</source>
        <translation>адрес %1</translation>
    </message>
    <message>
        <source>`%1` logs in before each stage (users: up to %2, login requests: %3).</source>
        <translation>`%1` выполняет вход перед каждым этапом. Пользователей: до %2. Запросов на это: %3.</translation>
    </message>
    <message>
        <source>%1 × sent again, because the server had closed a reused connection</source>
        <translation>%1 × повторная отправка: сервер закрыл уже использованное соединение</translation>
    </message>
    <message>
        <source>Stage %1 at level %2, %3</source>
        <translation>Этап %1, уровень %2, %3</translation>
    </message>
    <message>
        <source>Spike</source>
        <translation>Всплеск</translation>
    </message>
    <message>
        <source>Three times the load at once. How fast does it recover?</source>
        <translation>Нагрузка разом утраивается. Как быстро цель восстановится?</translation>
    </message>
    <message>
        <source>Ramp to breaking point</source>
        <translation>Рост до отказа</translation>
    </message>
    <message>
        <source>A rate that rises until the target degrades.</source>
        <translation>Частота растёт, пока цель не начнёт деградировать.</translation>
    </message>
    <message>
        <source>Soak</source>
        <translation>Длительная нагрузка</translation>
    </message>
    <message>
        <source>An hour at one rate, to show leaks and drift.</source>
        <translation>Час на одной частоте, чтобы увидеть утечки и дрейф.</translation>
    </message>
    <message>
        <source>Reconnect storm</source>
        <translation>Шторм переподключений</translation>
    </message>
    <message>
        <source>Every client drops at once, and comes back.</source>
        <translation>Все клиенты разом отключаются и возвращаются.</translation>
    </message>
    <message>
        <source>offered</source>
        <translation>подано</translation>
    </message>
    <message>
        <source>recovered</source>
        <translation>восстановление</translation>
    </message>
    <message>
        <source>all back</source>
        <translation>все вернулись</translation>
    </message>
    <message>
        <source>a profile&apos;s entry needs a `duration`, or only a `ramp`, of %1 or more</source>
        <translation>элементу профиля нужен `duration` или один только `ramp` не короче %1</translation>
    </message>
    <message>
        <source>`reconnect` needs an sse, websocket or webrtc workload</source>
        <translation>для `reconnect` нужна нагрузка sse, websocket или webrtc</translation>
    </message>
    <message>
        <source>an entry with `reconnect` needs a `duration`, and the same level as the entry before it</source>
        <translation>элементу с `reconnect` нужен `duration` и тот же уровень, что у предыдущего</translation>
    </message>
    <message>
        <source>a workload of kind `%1` cannot follow a `profile`, since its program takes one level at a time; give `levels`</source>
        <translation>нагрузка вида `%1` не может следовать `profile`: её программа принимает один уровень за раз; задайте `levels`</translation>
    </message>
    <message>
        <source>`%1` is told the whole profile in advance, so it cannot stop once degraded</source>
        <translation>`%1` получает весь профиль заранее и не может остановиться при деградации</translation>
    </message>
    <message>
        <source>Ramp</source>
        <translation>Переход</translation>
    </message>
    <message>
        <source>The time that the load takes to get to this level. Without it, the load jumps.</source>
        <translation>За какое время нагрузка выходит на этот уровень. Без него она меняется скачком.</translation>
    </message>
    <message>
        <source>How long the load then stays at this level.</source>
        <translation>Сколько нагрузка затем держится на этом уровне.</translation>
    </message>
    <message>
        <source>Every client drops its connection at once, and connects again.</source>
        <translation>Все клиенты разом рвут соединение и подключаются снова.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Профиль</translation>
    </message>
    <message>
        <source>Add a profile entry</source>
        <translation>Добавить элемент профиля</translation>
    </message>
    <message>
        <source>a `profile` takes the place of `levels` and `search`; remove one of them</source>
        <translation>`profile` заменяет `levels` и `search`; оставьте что-то одно</translation>
    </message>
    <message>
        <source>`profile` is empty; for example profile = [{ level = 50, duration = &quot;30s&quot; }]</source>
        <translation>`profile` пуст; например, profile = [{ level = 50, duration = &quot;30s&quot; }]</translation>
    </message>
    <message>
        <source>The profile begins with a ramp, so it has no warm-up; put an entry at a low level before it</source>
        <translation>Профиль начинается с плавного роста, поэтому прогрева нет; добавьте перед ним элемент с низким уровнем</translation>
    </message>
    <message>
        <source>At level %1, so few arrivals are random that a stage may get none; make the stages longer, or set arrivals = &quot;even&quot;</source>
        <translation>На уровне %1 случайных поступлений так мало, что на этап может не прийтись ни одного; удлините этапы или задайте arrivals = &quot;even&quot;</translation>
    </message>
    <message>
        <source>there can be at most %1 of [[%2.%3]]</source>
        <translation>таблиц [[%2.%3]] может быть не больше %1</translation>
    </message>
    <message>
        <source>`%1` needs a `profile` in which the level falls</source>
        <translation>для `%1` нужен `profile`, в котором уровень снижается</translation>
    </message>
    <message>
        <source>`%1` needs a `profile` with an entry that has reconnect = true</source>
        <translation>для `%1` нужен `profile` с элементом, где reconnect = true</translation>
    </message>
    <message>
        <source>The rate rose during the test, so it was cut into stages by the requests offered each second. Give --levels to import it as one stage, with its steps.</source>
        <translation>Частота во время теста росла, поэтому он разбит на этапы по числу поданных запросов в секунду. Укажите --levels, чтобы импортировать его одним этапом, с шагами.</translation>
    </message>
    <message>
        <source>The number of users rose during the test, so it was cut into stages by that. Give --levels to import it as one stage, with its steps.</source>
        <translation>Число пользователей во время теста росло, поэтому он разбит на этапы по этому числу. Укажите --levels, чтобы импортировать его одним этапом, с шагами.</translation>
    </message>
    <message>
        <source>Arrivals</source>
        <translation>Поступление</translation>
    </message>
    <message>
        <source>`arrivals` needs mode = &quot;rate&quot;</source>
        <translation>для `arrivals` нужен mode = &quot;rate&quot;</translation>
    </message>
    <message>
        <source>The time from a reconnect storm until this share of the clients was back.</source>
        <translation>Время от шторма переподключений до возвращения этой доли клиентов.</translation>
    </message>
    <message>
        <source>Recovery</source>
        <translation>Восстановление</translation>
    </message>
    <message>
        <source>The time from when the load fell until the target was healthy again and stayed healthy.</source>
        <translation>Время от снижения нагрузки до момента, с которого цель снова работает нормально.</translation>
    </message>
    <message>
        <source>Backlog</source>
        <translation>Очередь</translation>
    </message>
    <message>
        <source>At a set rate: the requests or journeys that were due and had not finished.</source>
        <translation>При заданной частоте: запросы или сценарии, срок которых настал, но которые не завершились.</translation>
    </message>
    <message>
        <source>Watched for</source>
        <translation>Время наблюдения</translation>
    </message>
    <message>
        <source>How long the target was given to recover.</source>
        <translation>Сколько времени было у цели на восстановление.</translation>
    </message>
    <message>
        <source>p95 in the worst second</source>
        <translation>p95 в худшую секунду</translation>
    </message>
    <message>
        <source>The highest p95 of any second since the overload began.</source>
        <translation>Наибольший p95 за одну секунду с начала повышенной нагрузки.</translation>
    </message>
    <message>
        <source>Worst second at</source>
        <translation>Время худшей секунды</translation>
    </message>
    <message>
        <source>When that second ended, on the run&apos;s clock.</source>
        <translation>Когда закончилась эта секунда, по часам прогона.</translation>
    </message>
    <message>
        <source>Failed or lost in the worst second</source>
        <translation>Ошибки или потери в худшую секунду</translation>
    </message>
    <message>
        <source>The highest share of failures in any second since the overload began.</source>
        <translation>Наибольшая доля за одну секунду с начала повышенной нагрузки.</translation>
    </message>
    <message>
        <source>Peak backlog</source>
        <translation>Пик очереди</translation>
    </message>
    <message>
        <source>The largest backlog since the overload began.</source>
        <translation>Самая длинная очередь с начала повышенной нагрузки.</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>Ошибки</translation>
    </message>
    <message>
        <source>The attempts that have failed since the overload began.</source>
        <translation>Неудачные попытки с начала повышенной нагрузки.</translation>
    </message>
    <message>
        <source>Backlog left</source>
        <translation>Остаток очереди</translation>
    </message>
    <message>
        <source>What was left of a backlog that was still shrinking when the time ran out.</source>
        <translation>Что осталось от очереди, которая ещё сокращалась, когда время вышло.</translation>
    </message>
    <message>
        <source>Dropped at once</source>
        <translation>Отключились разом</translation>
    </message>
    <message>
        <source>Came back</source>
        <translation>Вернулись</translation>
    </message>
    <message>
        <source>50 % back</source>
        <translation>Вернулись 50 %</translation>
    </message>
    <message>
        <source>95 % back</source>
        <translation>Вернулись 95 %</translation>
    </message>
    <message>
        <source>100 % back</source>
        <translation>Вернулись 100 %</translation>
    </message>
    <message>
        <source>never in one run</source>
        <translation>в одном прогоне не наступило</translation>
    </message>
    <message>
        <source>never in either run</source>
        <translation>не наступило в обоих прогонах</translation>
    </message>
    <message>
        <source>A ramp holds each level only for a moment. Trouble that takes time to build up needs longer stages to show.</source>
        <translation>При плавном росте каждый уровень держится лишь мгновение. Проблемы, которые накапливаются, видны только на более долгих этапах.</translation>
    </message>
    <message>
        <source>never</source>
        <translation>не наступило</translation>
    </message>
    <message>
        <source>%1 s (not trusted)</source>
        <translation>%1 с (недостоверно)</translation>
    </message>
    <message>
        <source>%1 at level %2: %3 in %4, against %5 in %6.</source>
        <translation>%1 на уровне %2: %3 в %4 против %5 в %6.</translation>
    </message>
    <message>
        <source>%1: never</source>
        <translation>%1: не наступило</translation>
    </message>
    <message>
        <source>the run&apos;s profile has no such fall or reconnect storm</source>
        <translation>в профиле прогона нет такого снижения или шторма переподключений</translation>
    </message>
    <message>
        <source>%1: never, where the baseline took %2 s</source>
        <translation>%1: не наступило, а эталону понадобилось %2 с</translation>
    </message>
    <message>
        <source>the recovery of %1</source>
        <translation>восстановление: %1</translation>
    </message>
    <message>
        <source>recovery up to %1 times the baseline&apos;s, or a second more</source>
        <translation>восстановление до %1 от эталонного или на секунду дольше</translation>
    </message>
    <message>
        <source>`%1` logs in before the load (users: %2, login requests: %3). More users log in as the level needs them.</source>
        <translation>`%1` выполняет вход до начала нагрузки. Пользователей: %2. Запросов для этого: %3. Остальные входят, когда их требует уровень.</translation>
    </message>
    <message>
        <source>p95 reached %1 ms</source>
        <translation>p95 достиг %1 мс</translation>
    </message>
    <message>
        <source>%1 % failed</source>
        <translation>ошибок было %1 %</translation>
    </message>
    <message>
        <source>%1 % was lost</source>
        <translation>потеряно %1 %</translation>
    </message>
    <message>
        <source>In the worst second, %1.</source>
        <translation>В худшую секунду %1.</translation>
    </message>
    <message>
        <source>The backlog peaked at %1.</source>
        <translation>Пик очереди: %1.</translation>
    </message>
    <message>
        <source>Failures in all: %1.</source>
        <translation>Всего ошибок: %1.</translation>
    </message>
    <message>
        <source>Nothing failed.</source>
        <translation>Ошибок не было.</translation>
    </message>
    <message>
        <source>the load fell from %1 to %2</source>
        <translation>нагрузка снизилась (%1 → %2)</translation>
    </message>
    <message>
        <source>It does not recover: it was still degraded %1 s after %2.</source>
        <translation>Не восстанавливается: деградация сохранялась и через %1 с после того, как %2.</translation>
    </message>
    <message>
        <source>Recovers %1 s after %2.</source>
        <translation>Восстанавливается через %1 с после того, как %2.</translation>
    </message>
    <message>
        <source>It was healthy again as soon as %1.</source>
        <translation>Цель была в норме, как только %1.</translation>
    </message>
    <message>
        <source>It had not recovered %1 s after %2, and was still working off a backlog of %3. Give it longer.</source>
        <translation>Цель не восстановилась за %1 с после того, как %2, и ещё разбирала очередь (осталось %3). Дайте ей больше времени.</translation>
    </message>
    <message>
        <source>After %1 dropped at once, 50 % were back in %2 s, 95 % in %3 s and all in %4 s.</source>
        <translation>Отключились разом: %1. 50 % вернулись за %2 с, 95 % — за %3 с, все — за %4 с.</translation>
    </message>
    <message>
        <source>%1 in %2 s.</source>
        <translation>%1 за %2 с.</translation>
    </message>
    <message>
        <source>After %1 dropped at once, only %2 came back.</source>
        <translation>Отключились разом: %1. Вернулись только %2.</translation>
    </message>
    <message>
        <source>Provisional, since its stage is not trusted: %1</source>
        <translation>Предварительно, так как этап недостоверен: %1</translation>
    </message>
    <message>
        <source>recovered in %1 s</source>
        <translation>восстановление за %1 с</translation>
    </message>
    <message>
        <source>not recovered in %1 s</source>
        <translation>нет восстановления за %1 с</translation>
    </message>
    <message>
        <source>all back in %1 s</source>
        <translation>все вернулись за %1 с</translation>
    </message>
    <message>
        <source>%1 of %2 came back</source>
        <translation>вернулись %1 из %2</translation>
    </message>
    <message>
        <source>if logins run out, set relogin_on = [401]</source>
        <translation>если срок входа истекает, задайте relogin_on = [401]</translation>
    </message>
    <message>
        <source>the ramp has passed the %1 a second that it can keep up</source>
        <translation>нагрузка превысила частоту, которую цель может держать (%1 в секунду)</translation>
    </message>
    <message>
        <source>%1, all reconnect</source>
        <translation>%1, все переподключаются</translation>
    </message>
    <message>
        <source>each entry of `%1` must be a table, such as { %2 }</source>
        <translation>каждый элемент `%1` должен быть таблицей, например { %2 }</translation>
    </message>
    <message>
        <source>The profile ends before the time that `%1` allows has passed; make its last entry longer</source>
        <translation>Профиль заканчивается раньше, чем истечёт время, допустимое для `%1`; удлините его последний элемент</translation>
    </message>
    <message>
        <source>More over time</source>
        <translation>Ещё по времени</translation>
    </message>
    <message>
        <source>Run %1 follows a profile, whose stages depend on each other. Run its experiment again instead.</source>
        <translation>Прогон %1 следует профилю, этапы которого зависят друг от друга. Запустите его эксперимент заново.</translation>
    </message>
    <message>
        <source>Recovery at level %1 was not measured. That takes a few seconds at this level, and a threshold on latency or a healthy stage at this level before the overload.</source>
        <translation>Восстановление на уровне %1 не измерено. Для этого нужны несколько секунд на этом уровне, а также порог задержки или здоровый этап того же уровня до перегрузки.</translation>
    </message>
    <message>
        <source>The baseline has no recovery time, so the gate did not check the run&apos;s. A stored or exported run keeps that time, but a table in a document does not.</source>
        <translation>У эталона нет восстановления, поэтому у прогона оно не проверялось. Оно есть в сохранённом или экспортированном прогоне, но не в таблице документа.</translation>
    </message>
    <message>
        <source>Ranks runs, and compares each with the first, level by level.</source>
        <translation>Ранжирует прогоны и сравнивает каждый с первым, уровень за уровнем.</translation>
    </message>
    <message>
        <source>the environment variable %1 is unset or empty; export it before starting Kneepoint, type it under Secrets in the window, or give a default: ${env:%1:-default}</source>
        <translation>переменная окружения %1 не задана или пуста; экспортируйте её до запуска Kneepoint, введите в окне через «Секреты» или укажите значение по умолчанию: ${env:%1:-default}</translation>
    </message>
    <message>
        <source>no server of this user listens on TCP port %1; for a container, use a `docker` probe</source>
        <translation>ни один сервер этого пользователя не слушает TCP-порт %1; для контейнера нужен датчик `docker`</translation>
    </message>
    <message>
        <source>Or its port</source>
        <translation>Или её порт</translation>
    </message>
    <message>
        <source>Whatever listens on this TCP port, also after a restart.</source>
        <translation>Всё, что слушает этот TCP-порт, в том числе после перезапуска.</translation>
    </message>
    <message>
        <source>give one of `match`, `port` and `pid`; for example match = &quot;nginx&quot;</source>
        <translation>укажите одно из `match`, `port` и `pid`; например, match = &quot;nginx&quot;</translation>
    </message>
    <message>
        <source>Scorecard</source>
        <translation>Рейтинг</translation>
    </message>
    <message>
        <source>under %1</source>
        <translation>меньше %1</translation>
    </message>
    <message>
        <source>no %1</source>
        <translation>без %1</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>%1; %2 more</source>
        <translation>%1; ещё %2</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Место</translation>
    </message>
    <message>
        <source>Runs that cannot be told apart share a rank.</source>
        <translation>Неразличимые прогоны делят одно место.</translation>
    </message>
    <message>
        <source>The highest level that this run passed.</source>
        <translation>Самый высокий уровень, который он выдерживает.</translation>
    </message>
    <message>
        <source>The highest level that every run measured and passed. The figures beside it are from that level.</source>
        <translation>Самый высокий уровень, который измерили и выдерживают все прогоны.</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>Изменено</translation>
    </message>
    <message>
        <source>The settings that differ from the baseline&apos;s.</source>
        <translation>Настройки, которые отличаются от базового прогона.</translation>
    </message>
    <message>
        <source>The knees lie in ranges that overlap.</source>
        <translation>Диапазоны перегибов пересекаются.</translation>
    </message>
    <message>
        <source>it holds %1, and %2 degrades at %3</source>
        <translation>выдерживает %1, а %2 деградирует при %3</translation>
    </message>
    <message>
        <source>%1 against %2 in %3, at %4</source>
        <translation>%1 против %2 у %3, при %4</translation>
    </message>
    <message>
        <source>%1 against never in %2, at %3</source>
        <translation>%1 против «никогда» у %2, при %3</translation>
    </message>
    <message>
        <source>Run them with the same thresholds.</source>
        <translation>Запустите их с одинаковыми порогами.</translation>
    </message>
    <message>
        <source>Run them at the same levels.</source>
        <translation>Запустите их на одних и тех же уровнях.</translation>
    </message>
    <message>
        <source>Raise the load until every run degrades.</source>
        <translation>Повышайте нагрузку, пока не деградирует каждый.</translation>
    </message>
    <message>
        <source>Narrow the knees with levels in between.</source>
        <translation>Уточните перегибы промежуточными уровнями.</translation>
    </message>
    <message>
        <source>Run each level three times.</source>
        <translation>Повторите каждый уровень трижды.</translation>
    </message>
    <message>
        <source>They perform alike.</source>
        <translation>Они работают одинаково.</translation>
    </message>
    <message>
        <source>%1 is best: %2.</source>
        <translation>Лучший — %1: %2.</translation>
    </message>
    <message>
        <source>%1 is best of those that can be ranked: %2.</source>
        <translation>Лучший из сравнимых — %1: %2.</translation>
    </message>
    <message>
        <source>No run is best in everything. %1 has %2; %3 has %4.</source>
        <translation>Лучшего во всём нет. У %1 %2; у %3 %4.</translation>
    </message>
    <message>
        <source>None of the leading runs is clearly best: %1.</source>
        <translation>Среди лидеров нет явно лучшего: %1.</translation>
    </message>
    <message>
        <source>No run is clearly best.</source>
        <translation>Явно лучшего прогона нет.</translation>
    </message>
    <message>
        <source>These runs cannot be ranked, since they did not measure the same load.</source>
        <translation>Эти прогоны нельзя ранжировать: они измеряли разную нагрузку.</translation>
    </message>
    <message>
        <source>With one stage at a level the noise is unknown, so a small difference there may be chance. Set `repeats` to 3 or more.</source>
        <translation>При одном этапе на уровне шум неизвестен, поэтому небольшая разница может быть случайной. Задайте `repeats` не меньше 3.</translation>
    </message>
    <message>
        <source>Abort limits</source>
        <translation>Аварийные лимиты</translation>
    </message>
    <message>
        <source>Other machines</source>
        <translation>Другие машины</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>Серия</translation>
    </message>
    <message>
        <source>Hooks</source>
        <translation>Хуки</translation>
    </message>
    <message>
        <source>Demo server</source>
        <translation>Демосервер</translation>
    </message>
    <message>
        <source>Timed action</source>
        <translation>Действие по времени</translation>
    </message>
    <message>
        <source>“%1” is missing.</source>
        <translation>Не заполнено поле «%1».</translation>
    </message>
    <message>
        <source>“%1”</source>
        <translation>«%1»</translation>
    </message>
    <message>
        <source>Peak (per s)</source>
        <translation>Пик (в с)</translation>
    </message>
    <message>
        <source>At level</source>
        <translation>На уровне</translation>
    </message>
    <message>
        <source>Measured at the level in the column “At level”.</source>
        <translation>На этом уровне.</translation>
    </message>
    <message>
        <source>CPU (ms)</source>
        <translation>ЦП (мс)</translation>
    </message>
    <message>
        <source>CPU time for each unit of work, at that level.</source>
        <translation>Время ЦП на единицу работы на этом уровне.</translation>
    </message>
    <message>
        <source>Add lower levels, until every run passes one.</source>
        <translation>Снижайте нагрузку, пока её не выдержит каждый.</translation>
    </message>
    <message>
        <source>it watches port %1, but the load goes to port %2; is it the right server?</source>
        <translation>он следит за портом %1, а нагрузка идёт на порт %2; тот ли это сервер?</translation>
    </message>
    <message>
        <source>A journey starts at an http:// or https:// address. A later step can open a socket.</source>
        <translation>Сценарий начинается с адреса http:// или https://. Сокет можно открыть на одном из следующих шагов.</translation>
    </message>
    <message>
        <source>Price an hour</source>
        <translation>Цена в час</translation>
    </message>
    <message>
        <source>Price a month</source>
        <translation>Цена в месяц</translation>
    </message>
    <message>
        <source>Price a year</source>
        <translation>Цена в год</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Узлы</translation>
    </message>
    <message>
        <source>Demand (%1)</source>
        <translation>Потребность (%1)</translation>
    </message>
    <message>
        <source>No sizing table.</source>
        <translation>Таблицы подбора нет.</translation>
    </message>
    <message>
        <source>Spare nodes are included. A line ends where no number of machines is enough.</source>
        <translation>С резервными узлами. Линия обрывается там, где не хватит никакого числа машин.</translation>
    </message>
    <message>
        <source>your demand</source>
        <translation>ваша потребность</translation>
    </message>
    <message>
        <source>scalability law</source>
        <translation>закон масштабируемости</translation>
    </message>
    <message>
        <source>%1×%1 is a room in which %1 publish and %1 subscribe.</source>
        <translation>%1×%1 — комната, где публикующих %1 и подписчиков %1.</translation>
    </message>
    <message>
        <source>The load of each stage, as the workload counts it: connections, users, requests or journeys a second, or room size.</source>
        <translation>Нагрузка каждого этапа в её единицах: соединения, пользователи, запросы или сценарии в секунду, размер комнаты.</translation>
    </message>
    <message>
        <source>a threshold needs a bound; give `max` or `min`</source>
        <translation>порогу нужна граница; задайте `max` или `min`</translation>
    </message>
    <message>
        <source>Choose one, or type a column of the CSV export or a probe&apos;s series.</source>
        <translation>Выберите из списка либо введите столбец экспорта CSV или ряд датчика.</translation>
    </message>
    <message>
        <source>Judges one step or journey. Leave it empty for the whole workload.</source>
        <translation>Оценивает один шаг или сценарий. Оставьте пустым для всей нагрузки.</translation>
    </message>
    <message>
        <source>How a rate spaces its requests. Real users arrive at random, which now and then makes them queue.</source>
        <translation>При заданной частоте. Независимые пользователи приходят случайно и потому иногда ждут в очереди.</translation>
    </message>
    <message>
        <source>Evenly spaced</source>
        <translation>Равномерно</translation>
    </message>
    <message>
        <source>At random (Poisson)</source>
        <translation>Случайно (по Пуассону)</translation>
    </message>
    <message>
        <source>The program reads them on its standard input, so they may be secrets.</source>
        <translation>Программа читает их со стандартного ввода, поэтому здесь могут быть секреты.</translation>
    </message>
    <message>
        <source>The fields are encoded as a browser would encode them.</source>
        <translation>Кодируются так же, как в браузере.</translation>
    </message>
    <message>
        <source>Each entry is a form field and the file to upload in it. The form is then sent as multipart.</source>
        <translation>В каждой строке поле и его файл. С ними форма становится multipart.</translation>
    </message>
    <message>
        <source>Requests a second</source>
        <translation>Запросы/с</translation>
    </message>
    <message>
        <source>Write a secret as ${env:NAME}, so that it is never stored.</source>
        <translation>Секрет записывайте как ${env:NAME}, тогда он не сохранится.</translation>
    </message>
    <message>
        <source>Journeys a second</source>
        <translation>Сценарии/с</translation>
    </message>
    <message>
        <source>How often each journey of a mix is taken.</source>
        <translation>Как часто выбирается каждый сценарий смеси.</translation>
    </message>
    <message>
        <source>a journey needs a step that sends something and is not taken only once; add one</source>
        <translation>сценарию нужен шаг, который что-то отправляет и выполняется не один раз; добавьте его</translation>
    </message>
    <message>
        <source>Takes values from the reply, which later steps use as {{name}}. Click one in the reply after “Try once”, or write json: PATH, html: SELECTOR@ATTRIBUTE, header: NAME, cookie: NAME or regex: PATTERN.</source>
        <translation>Берёт из ответа значения, которые следующие шаги используют как {{name}}. Щёлкните значение в пробном ответе или напишите json: ПУТЬ, html: СЕЛЕКТОР@АТРИБУТ, header: ИМЯ, cookie: ИМЯ или regex: ШАБЛОН.</translation>
    </message>
    <message>
        <source>Makes it a login step, which each user takes once, before the stage starts.</source>
        <translation>Для входа: каждый пользователь выполняет его один раз, до начала этапа.</translation>
    </message>
    <message>
        <source>The script reads them from __ENV.</source>
        <translation>Скрипт читает их из __ENV.</translation>
    </message>
    <message>
        <source>Each entry is a message from the server and the answer to send. Socket.IO&apos;s ping is answered without this.</source>
        <translation>Сообщение сервера и ответ на него. На ping от Socket.IO ответ даётся и без этого.</translation>
    </message>
    <message>
        <source>nothing gives {{%1}} a value; extract it in an earlier step, or make it a column of a data file or of `accounts`</source>
        <translation>у {{%1}} нет значения; извлеките его на одном из предыдущих шагов или сделайте столбцом файла данных либо `accounts`</translation>
    </message>
    <message>
        <source>Pid</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>Command line</source>
        <translation>Командная строка</translation>
    </message>
    <message>
        <source>Each is a gauge&apos;s name, rate(counter), mean(histogram), quantile(0.95, histogram) or percent(part, whole).</source>
        <translation>В каждой строке имя показателя, rate(counter), mean(histogram), quantile(0.95, histogram) или percent(part, whole).</translation>
    </message>
    <message>
        <source>Probe `%1`: %2.</source>
        <translation>Датчик `%1`: %2.</translation>
    </message>
    <message>
        <source>The most successes a second at any trusted level: journeys if the level counts those, and otherwise requests.</source>
        <translation>Наибольшее число успехов в секунду на достоверных уровнях: сценариев, если уровень считает их, иначе запросов.</translation>
    </message>
    <message>
        <source>Each holds %1, limited by %2.</source>
        <translation>Каждый узел держит %1; ограничение — %2.</translation>
    </message>
    <message>
        <source>That assumes that capacity grows in proportion to cores.</source>
        <translation>Это в предположении прямой по CPU.</translation>
    </message>
    <message>
        <source>Checks passed</source>
        <translation>Пройдено проверок</translation>
    </message>
    <message>
        <source>Each node holds</source>
        <translation>Узел держит</translation>
    </message>
    <message>
        <source>Holds %1. Degrades at %2</source>
        <translation>Выдерживает: %1. Начало деградации — %2</translation>
    </message>
    <message>
        <source>Degraded already at %1, the lowest trusted level</source>
        <translation>Деградация уже на низшем достоверном уровне (%1)</translation>
    </message>
    <message>
        <source>The machine was too busy for a sure answer.</source>
        <translation>Машина была слишком занята для уверенного ответа.</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1.</translation>
    </message>
    <message>
        <source>What went wrong: %1.</source>
        <translation>Что пошло не так: %1.</translation>
    </message>
    <message>
        <source>to %1 in %2</source>
        <translation>до %1 за %2</translation>
    </message>
    <message>
        <source>%1 for %2</source>
        <translation>%1 на %2</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>once</source>
        <translation>один раз</translation>
    </message>
    <message>
        <source>a profile</source>
        <translation>профиль</translation>
    </message>
    <message>
        <source>a search</source>
        <translation>поиск</translation>
    </message>
    <message>
        <source>Workloads</source>
        <translation>Нагрузки</translation>
    </message>
    <message>
        <source>Add a workload</source>
        <translation>Добавить нагрузку</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>Датчики</translation>
    </message>
    <message>
        <source>Add a probe</source>
        <translation>Добавить датчик</translation>
    </message>
    <message>
        <source>Add a threshold</source>
        <translation>Добавить порог</translation>
    </message>
    <message>
        <source>Add a check</source>
        <translation>Добавить проверку</translation>
    </message>
    <message>
        <source>Timed actions</source>
        <translation>Действия по времени</translation>
    </message>
    <message>
        <source>Add an action</source>
        <translation>Добавить действие</translation>
    </message>
    <message>
        <source>Overall limits</source>
        <translation>Общие лимиты</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>Переменные</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Поиск</translation>
    </message>
    <message>
        <source>None is running.</source>
        <translation>Ничего не запущено.</translation>
    </message>
    <message>
        <source>Choose</source>
        <translation>Выбрать</translation>
    </message>
    <message>
        <source>Load</source>
        <comment>the stages</comment>
        <translation>Этапы</translation>
    </message>
    <message>
        <source>The thresholds that this run met, up to the highest level that any of the runs holds.</source>
        <translation>Те, что не нарушены вплоть до высшего уровня, который держит хотя бы один из прогонов.</translation>
    </message>
    <message>
        <source>Journey from %1</source>
        <translation>Сценарий от %1</translation>
    </message>
    <message>
        <source>%1: successful requests</source>
        <translation>%1: успешные запросы</translation>
    </message>
    <message>
        <source>%1 cores</source>
        <comment>a machine</comment>
        <translation>%1 vCPU</translation>
    </message>
    <message numerus="yes">
        <source>The count includes %n spare node(s), and lets each use all of its %1.</source>
        <translation>
            <numerusform>В это число входит %n резервный узел, а этот ресурс каждый может занять целиком: %1.</numerusform>
            <numerusform>В это число входят %n резервных узла, а этот ресурс каждый может занять целиком: %1.</numerusform>
            <numerusform>В это число входят %n резервных узлов, а этот ресурс каждый может занять целиком: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The count includes %n spare node(s), and keeps each at or under %1 % of its limit.</source>
        <translation>
            <numerusform>В это число входит %n резервный узел, а каждый загружен не более чем на %1 % от предела.</numerusform>
            <numerusform>В это число входят %n резервных узла, а каждый загружен не более чем на %1 % от предела.</numerusform>
            <numerusform>В это число входят %n резервных узлов, а каждый загружен не более чем на %1 % от предела.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 set</source>
        <translation>задано: %1</translation>
    </message>
    <message>
        <source>port %1</source>
        <translation>порт %1</translation>
    </message>
    <message>
        <source>%1 of %2 up to %3</source>
        <translation>%1 из %2 до %3</translation>
    </message>
    <message>
        <source>One node: %1.</source>
        <translation>Один узел: %1.</translation>
    </message>
    <message>
        <source>You may save by running several instances on one node. It has room for %1, which would make it %2 nodes; test that first.</source>
        <translation>Чтобы сэкономить, испытайте несколько экземпляров на одном узле: места хватает на %1, и тогда узлов нужно %2.</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <comment>a figure at a level</comment>
        <translation>%1 при %2</translation>
    </message>
    <message>
        <source>Requests wait their turn while CPU is at %1 % of a core</source>
        <translation>Запросы ждут очереди при загрузке CPU в %1 % ядра</translation>
    </message>
    <message>
        <source>look for a pool, and run a lower level to find its size</source>
        <translation>ищите пул; его размер покажет более низкий уровень</translation>
    </message>
    <message>
        <source>Leaves out the higher levels once one has degraded. A bad first level may be a cold start, so a few more follow it.</source>
        <translation>Пропускает более высокие уровни после первой деградации. Плохой первый уровень может быть холодным стартом, поэтому за ним идут ещё несколько.</translation>
    </message>
    <message>
        <source>That limit is the %1 %2 that it still served when overloaded.</source>
        <translation>Этот предел — то, что он ещё отдавал при перегрузке: %1 %2.</translation>
    </message>
    <message>
        <source>People in a room, a webinar such as 1+200, or a mix such as 2:60,5:30,12:10 (default: the run&apos;s own mix).</source>
        <translation>Людей в комнате, вебинар вида 1+200 или смесь вида 2:60,5:30,12:10 (по умолчанию — смесь из прогона).</translation>
    </message>
    <message>
        <source>More and more LiveKit calls, meetings and webinars, some on poor networks.</source>
        <translation>Всё больше звонков, встреч и вебинаров в LiveKit, часть — в плохих сетях.</translation>
    </message>
    <message>
        <source>The share of the participants on this network. The rest have a clean one.</source>
        <translation>От числа участников. У остальных сеть без помех.</translation>
    </message>
    <message>
        <source>Loss (%)</source>
        <translation>Потери (%)</translation>
    </message>
    <message>
        <source>Packets dropped in each direction. They never count against the server.</source>
        <translation>В каждую сторону. Серверу они не засчитываются.</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>Задержка</translation>
    </message>
    <message>
        <source>It applies in each direction.</source>
        <translation>В каждую сторону.</translation>
    </message>
    <message>
        <source>Bandwidth (kbit/s)</source>
        <translation>Полоса (кбит/с)</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>Транспорт</translation>
    </message>
    <message>
        <source>tcp is ICE over TCP. relay goes through the TURN server.</source>
        <translation>tcp — это ICE поверх TCP. relay идёт через сервер TURN.</translation>
    </message>
    <message>
        <source>Client networks</source>
        <translation>Сети клиентов</translation>
    </message>
    <message>
        <source>Add a client network</source>
        <translation>Добавить сеть клиентов</translation>
    </message>
    <message>
        <source>`turn_url` is written as turn:HOST:PORT, with ?transport=tcp if you like, or as turns:HOST:PORT</source>
        <translation>`turn_url` пишется как turn:ХОСТ:ПОРТ, при желании с ?transport=tcp, или как turns:ХОСТ:ПОРТ</translation>
    </message>
    <message>
        <source>give each network a `name` of its own, other than `%1`</source>
        <translation>дайте каждой сети своё имя `name`, отличное от `%1`</translation>
    </message>
    <message>
        <source>the networks&apos; shares add up to more than 100</source>
        <translation>доли сетей в сумме больше 100</translation>
    </message>
    <message>
        <source>a relayed network needs the workload&apos;s `turn_url`</source>
        <translation>сети с ретрансляцией нужен `turn_url` у нагрузки</translation>
    </message>
    <message>
        <source>TCP loses no packets, so a network over it takes only a `delay`</source>
        <translation>TCP не теряет пакетов, поэтому сети поверх него можно задать только `delay`</translation>
    </message>
    <message>
        <source>the server learns of a cap only from the estimates of client = &quot;browser&quot;</source>
        <translation>сервер узнаёт об ограничении полосы только из оценок при client = &quot;browser&quot;</translation>
    </message>
    <message>
        <source>nobody uses the TURN server; add a [[workload.network]] with transport = &quot;relay&quot;</source>
        <translation>сервером TURN никто не пользуется; добавьте [[workload.network]] с transport = &quot;relay&quot;</translation>
    </message>
    <message>
        <source>People</source>
        <translation>Людей</translation>
    </message>
    <message>
        <source>Presenters</source>
        <translation>Докладчиков</translation>
    </message>
    <message>
        <source>For a webinar: only these send. Left empty, everyone does.</source>
        <translation>Для вебинара: передают только они. Если пусто, передают все.</translation>
    </message>
    <message>
        <source>Share of rooms</source>
        <translation>Доля комнат</translation>
    </message>
    <message>
        <source>In proportion to the other rooms&apos; shares. The level counts rooms.</source>
        <translation>В пропорции к долям других комнат. Уровень — это число комнат.</translation>
    </message>
    <message>
        <source>The share of the people in a mix&apos;s meetings who have it on. The default is all.</source>
        <translation>От числа людей на встречах смеси. Если пусто, включено у всех.</translation>
    </message>
    <message>
        <source>Mix of rooms</source>
        <translation>Смесь комнат</translation>
    </message>
    <message>
        <source>Add a kind of room</source>
        <translation>Добавить вид комнаты</translation>
    </message>
    <message>
        <source>Cameras on (%)</source>
        <translation>Включено камер (%)</translation>
    </message>
    <message>
        <source>Microphones on (%)</source>
        <translation>Включено микрофонов (%)</translation>
    </message>
    <message>
        <source>Screen shares (%)</source>
        <translation>Показ экрана (%)</translation>
    </message>
    <message>
        <source>The share of the rooms in which one person shows a screen to everyone.</source>
        <translation>От числа комнат. Первый участник показывает экран всем.</translation>
    </message>
    <message>
        <source>Screen (kbit/s)</source>
        <translation>Экран (кбит/с)</translation>
    </message>
    <message>
        <source>Stay</source>
        <translation>Время участия</translation>
    </message>
    <message>
        <source>Each person leaves after this long, and another takes the place. Left empty, all stay.</source>
        <translation>Через это время каждый уходит, и его место занимает другой. Если пусто, все остаются.</translation>
    </message>
    <message>
        <source>`%1` needs a mix of rooms; add a [[workload.room]]</source>
        <translation>для `%1` нужна смесь комнат; добавьте [[workload.room]]</translation>
    </message>
    <message>
        <source>[[workload.room]] says who is in the rooms; remove `%1`</source>
        <translation>состав комнат задаёт [[workload.room]]; уберите `%1`</translation>
    </message>
    <message>
        <source>`stay` must be at least three times `join_timeout`</source>
        <translation>`stay` должно быть хотя бы втрое больше `join_timeout`</translation>
    </message>
    <message>
        <source>a webinar has more `people` than `presenters`</source>
        <translation>на вебинаре `people` должно быть больше, чем `presenters`</translation>
    </message>
    <message>
        <source>at most %1 people of a room can send; set `presenters`</source>
        <translation>передавать в комнате могут не больше %1 человек; задайте `presenters`</translation>
    </message>
    <message>
        <source>the token on line %1 does not let an identity join a room</source>
        <translation>токен в строке %1 не даёт участнику войти в комнату</translation>
    </message>
    <message>
        <source>the token on line %1 has expired</source>
        <translation>срок токена в строке %1 истёк</translation>
    </message>
    <message>
        <source>the file holds no LiveKit token; each starts with eyJ</source>
        <translation>в файле нет токенов LiveKit; каждый начинается с eyJ</translation>
    </message>
    <message>
        <source>the server offered no TCP address</source>
        <translation>сервер не предложил ни одного адреса TCP</translation>
    </message>
    <message>
        <source>it refused `turn_username` and `turn_password`</source>
        <translation>он отклонил `turn_username` и `turn_password`</translation>
    </message>
    <message>
        <source>error %1: %2</source>
        <translation>ошибка %1: %2</translation>
    </message>
    <message>
        <source>TURN server</source>
        <translation>Сервер TURN</translation>
    </message>
    <message>
        <source>For client networks whose transport is relay. Add ?transport=tcp, or write turns: for TLS.</source>
        <translation>Для сетей клиентов с транспортом relay. Добавьте ?transport=tcp или напишите turns: для TLS.</translation>
    </message>
    <message>
        <source>TURN user</source>
        <translation>Пользователь TURN</translation>
    </message>
    <message>
        <source>TURN password</source>
        <translation>Пароль TURN</translation>
    </message>
    <message>
        <source>browser: people speak in turns, unwatched layers pause, and the server hears of congestion. steady: every stream flows all the time.</source>
        <translation>browser: люди говорят по очереди, слои без зрителей приостанавливаются, а сервер узнаёт о перегрузке сети. steady: все потоки идут постоянно.</translation>
    </message>
    <message>
        <source>Janus token</source>
        <translation>Токен Janus</translation>
    </message>
    <message>
        <source>If Janus has token authentication.</source>
        <translation>Если в Janus включён вход по токенам.</translation>
    </message>
    <message>
        <source>LiveKit tokens</source>
        <translation>Токены LiveKit</translation>
    </message>
    <message>
        <source>A file with a token for each participant, in place of the API key and secret. It is never stored.</source>
        <translation>Файл с токеном для каждого участника вместо ключа и секрета API. Он никогда не сохраняется.</translation>
    </message>
    <message>
        <source>LiveKit needs a token for each participant; put them in a file, and name it in `tokens_file`</source>
        <translation>LiveKit нужен токен для каждого участника; положите их в файл и укажите его в `tokens_file`</translation>
    </message>
    <message>
        <source>Janus takes one `token` for all participants</source>
        <translation>Janus принимает один `token` на всех участников</translation>
    </message>
    <message>
        <source>, because each participant needs a token of `tokens_file`, for the same room as the others in it</source>
        <translation>, потому что каждому участнику нужен токен из `tokens_file` для той же комнаты, что и у остальных в ней</translation>
    </message>
    <message>
        <source>This brings more than %1 participants to LiveKit Cloud, whose acceptable use policy restricts load tests; ask LiveKit first</source>
        <translation>Так в LiveKit Cloud придёт больше %1 участников, а его правила ограничивают нагрузочные тесты; сначала спросите LiveKit</translation>
    </message>
    <message>
        <source>`tokens_file` has too few tokens for this level</source>
        <translation>в `tokens_file` слишком мало токенов для этого уровня</translation>
    </message>
    <message>
        <source>ICE found no TCP path to the server</source>
        <translation>ICE не нашёл пути к серверу по TCP</translation>
    </message>
    <message>
        <source>the TURN server did not relay</source>
        <translation>сервер TURN не ретранслировал</translation>
    </message>
    <message>
        <source>Check `api_key` and `api_secret`, or the tokens.</source>
        <translation>Проверьте `api_key` и `api_secret` или токены.</translation>
    </message>
    <message>
        <source>Turn on ICE over TCP: `rtc.tcp_port` in LiveKit, `ice_tcp` in Janus.</source>
        <translation>Включите ICE поверх TCP: `rtc.tcp_port` в LiveKit, `ice_tcp` в Janus.</translation>
    </message>
    <message>
        <source>Check `turn_url`, its credentials, and that it may relay to the server&apos;s address.</source>
        <translation>Проверьте `turn_url`, учётные данные и то, что ретрансляция на адрес сервера разрешена.</translation>
    </message>
    <message>
        <source>Added loss</source>
        <translation>Внесённые потери</translation>
    </message>
    <message>
        <source>Packets that the client networks of the test dropped. They never count against the server.</source>
        <translation>Пакеты, которые отбросили сети клиентов в тесте. Серверу они не засчитываются.</translation>
    </message>
    <message>
        <source>Packets published</source>
        <translation>Опубликовано пакетов</translation>
    </message>
    <message>
        <source>Most tracks in a room</source>
        <translation>Наибольшее число треков в комнате</translation>
    </message>
    <message>
        <source>Tracks that cost as much as</source>
        <translation>Во сколько треков обходится</translation>
    </message>
    <message>
        <source>In a meeting</source>
        <translation>На встрече</translation>
    </message>
    <message>
        <source>In a webinar</source>
        <translation>На вебинаре</translation>
    </message>
    <message>
        <source>Each sender in each person&apos;s view</source>
        <translation>Каждый передающий на экране у каждого</translation>
    </message>
    <message>
        <source>Each sender</source>
        <translation>Каждый передающий</translation>
    </message>
    <message>
        <source>The room&apos;s speaker and screen</source>
        <translation>Говорящий и экран комнаты</translation>
    </message>
    <message>
        <source>Each person who receives those</source>
        <translation>Каждый, кто их принимает</translation>
    </message>
    <message>
        <source>A second person shown large</source>
        <translation>Второй участник крупным планом</translation>
    </message>
    <message>
        <source>These, bandwidth and memory were worked out for the rooms below. For others, export again.</source>
        <translation>Эти числа, полоса и память рассчитаны для комнат ниже. Для других повторите экспорт.</translation>
    </message>
    <message>
        <source>A room size is a whole number from 2, presenters and viewers such as 1+200, or a mix of those with their shares of the rooms, such as 2:60,5:30,12:10; not `%1`.</source>
        <translation>Размер комнаты — целое число от 2, докладчики и зрители вида 1+200 или их смесь с долями комнат, например 2:60,5:30,12:10; но не `%1`.</translation>
    </message>
    <message>
        <source>The run had a different kind of room, so these rooms are sized at the high end of what a publisher usually costs. A node may hold up to %1 times as many. To be sure, run these rooms, or size a run of meetings together with a run of a webinar.</source>
        <translation>В прогоне комнаты были другого вида, поэтому эти оценены по верхней границе обычной стоимости передающего. Узел может вместить до %1 раза больше. Прогоните их или рассчитайте вместе прогон встреч и прогон вебинара.</translation>
    </message>
    <message>
        <source>Client network</source>
        <translation>Сеть клиентов</translation>
    </message>
    <message>
        <source>Over all the kinds of room, a presenter costs %1 cores, and each track received from one costs %2.</source>
        <translation>По всем видам комнат докладчик стоит %1 ядра, а каждый принятый от него трек — %2.</translation>
    </message>
    <message>
        <source>A mean room of %1 costs %2 cores, as much as %3 of the run&apos;s tracks.</source>
        <translation>Средняя комната из %1 стоит %2 ядра — столько же, сколько треков прогона: %3.</translation>
    </message>
    <message>
        <source>That limit is the %1 %2 that it served at the highest level that it held.</source>
        <translation>Этот предел — его отдача на наибольшем выдержанном уровне: %1 %2.</translation>
    </message>
    <message>
        <source>Its own limit, minus the headroom and capped at the load that it held, is %1.</source>
        <translation>Его собственный предел за вычетом запаса и не больше выдержанного — %1.</translation>
    </message>
    <message>
        <source>--column takes HEADING=MEANING, not `%1`.</source>
        <translation>--column принимает ЗАГОЛОВОК=ЗНАЧЕНИЕ, а не `%1`.</translation>
    </message>
    <message>
        <source>--promql takes KEY=VALUE, not `%1`.</source>
        <translation>--promql принимает КЛЮЧ=ЗНАЧЕНИЕ, а не `%1`.</translation>
    </message>
    <message>
        <source>The level of each test, between commas, if the files do not say.</source>
        <translation>Уровень каждого теста через запятую, если в файлах он не указан.</translation>
    </message>
    <message>
        <source>What a table&apos;s column holds, as in &quot;Slowest 5 %=p95_ms&quot;. It may be repeated.</source>
        <translation>Что содержит столбец таблицы, например &quot;Slowest 5 %=p95_ms&quot;. Можно повторять.</translation>
    </message>
    <message>
        <source>A key of a `promql` probe, which adds the target&apos;s CPU by the test&apos;s times. It may be repeated.</source>
        <translation>Ключ датчика `promql`, который добавит CPU цели по времени теста. Можно повторять.</translation>
    </message>
    <message>
        <source>Pod annotations</source>
        <translation>Аннотации подов</translation>
    </message>
    <message>
        <source>For each worker&apos;s pod, for example to keep a service mesh out of it.</source>
        <translation>Для пода каждого воркера, например чтобы не подключать к нему сервисную сетку.</translation>
    </message>
    <message>
        <source>Let the cluster choose the user</source>
        <translation>Пользователя выбирает кластер</translation>
    </message>
    <message>
        <source>OpenShift refuses a pod that names its user id.</source>
        <translation>OpenShift отклоняет под, в котором задан идентификатор пользователя.</translation>
    </message>
    <message>
        <source>As in %1&apos;s own reports, these latencies include the replies that were errors.</source>
        <translation>Как и в отчётах самого %1, эти задержки включают ответы с ошибкой.</translation>
    </message>
    <message>
        <source>%1 leaves requests that got no reply in time out of its latencies, so users waited longer than they show.</source>
        <translation>%1 не учитывает в задержках запросы, не получившие ответа вовремя, так что пользователи ждали дольше.</translation>
    </message>
    <message numerus="yes">
        <source>%1 holds %n separate test(s), and each became a stage.</source>
        <translation>
            <numerusform>В %1 %n отдельный тест, и каждый стал этапом.</numerusform>
            <numerusform>В %1 %n отдельных теста, и каждый стал этапом.</numerusform>
            <numerusform>В %1 %n отдельных тестов, и каждый стал этапом.</numerusform>
        </translation>
    </message>
    <message>
        <source>a stage is shorter than its range of %1</source>
        <translation>этап короче его диапазона в %1</translation>
    </message>
    <message>
        <source>These results do not say when they were measured, so Prometheus cannot be asked. Import a log, such as k6&apos;s or JMeter&apos;s.</source>
        <translation>В этих результатах нет времени измерения, поэтому запросить Prometheus нельзя. Импортируйте журнал, например k6 или JMeter.</translation>
    </message>
    <message>
        <source>Prometheus knows nothing of the test&apos;s time. %1</source>
        <translation>У Prometheus нет данных за время теста. %1</translation>
    </message>
    <message>
        <source>it is a spreadsheet or an archive; save the table as CSV</source>
        <translation>это электронная таблица или архив; сохраните таблицу как CSV</translation>
    </message>
    <message>
        <source>it is a report for people to read; import the results that it was made from</source>
        <translation>это отчёт для чтения; импортируйте результаты, из которых он сделан</translation>
    </message>
    <message>
        <source>it is a JMeter test plan; import the log that `jmeter -l` writes</source>
        <translation>это план теста JMeter; импортируйте журнал, который пишет `jmeter -l`</translation>
    </message>
    <message>
        <source>it is JMeter&apos;s console output; import the log that `jmeter -l` writes</source>
        <translation>это консольный вывод JMeter; импортируйте журнал, который пишет `jmeter -l`</translation>
    </message>
    <message>
        <source>it is from JMeter&apos;s dashboard; import the log that it was made from</source>
        <translation>это файл из отчёта JMeter; импортируйте журнал, из которого он сделан</translation>
    </message>
    <message>
        <source>it is a Gatling log, which is not read; put its figures in a table</source>
        <translation>это журнал Gatling, он не читается; перенесите его цифры в таблицу</translation>
    </message>
    <message>
        <source>it is siege&apos;s output, which is not read; put its figures in a table</source>
        <translation>это вывод siege, он не читается; перенесите его цифры в таблицу</translation>
    </message>
    <message>
        <source>it is from vegeta; import what `vegeta report -type json` prints</source>
        <translation>это файл vegeta; импортируйте вывод `vegeta report -type json`</translation>
    </message>
    <message>
        <source>it is hey&apos;s CSV, which leaves out errors; import hey&apos;s usual summary</source>
        <translation>это CSV от hey, в нём нет ошибок; импортируйте обычную сводку hey</translation>
    </message>
    <message>
        <source>it is oha&apos;s text; import its JSON</source>
        <translation>это текстовый вывод oha; импортируйте его JSON</translation>
    </message>
    <message>
        <source>it is autocannon&apos;s table; import what `autocannon --json` prints</source>
        <translation>это таблица autocannon; импортируйте вывод `autocannon --json`</translation>
    </message>
    <message>
        <source>it is from Artillery; import what `artillery run --output` writes in version 2</source>
        <translation>это файл Artillery; импортируйте то, что пишет `artillery run --output` версии 2</translation>
    </message>
    <message>
        <source>it is a browser&apos;s recording; make an experiment of it with `draft`</source>
        <translation>это запись из браузера; сделайте из неё эксперимент командой `draft`</translation>
    </message>
    <message>
        <source>it is an experiment; start it with `run`</source>
        <translation>это эксперимент; запустите его командой `run`</translation>
    </message>
    <message>
        <source>a file takes 1 to %1 results</source>
        <translation>в файле может быть от 1 до %1 результатов</translation>
    </message>
    <message>
        <source>this JSON is not a result of k6, autocannon, vegeta, oha or Artillery, nor a run that Kneepoint exported</source>
        <translation>этот JSON не является ни результатом k6, autocannon, vegeta, oha или Artillery, ни прогоном, экспортированным из Kneepoint</translation>
    </message>
    <message>
        <source>a column cannot hold `%1`; %2</source>
        <translation>столбец не может содержать `%1`; %2</translation>
    </message>
    <message>
        <source>Leave it out</source>
        <translation>Не учитывать</translation>
    </message>
    <message>
        <source>Level of load</source>
        <translation>Уровень нагрузки</translation>
    </message>
    <message>
        <source>Workload&apos;s name</source>
        <translation>Имя нагрузки</translation>
    </message>
    <message>
        <source>Failed, from 0 to 1</source>
        <translation>Неудачи, от 0 до 1</translation>
    </message>
    <message>
        <source>Failed, as a count</source>
        <translation>Неудачи, количество</translation>
    </message>
    <message>
        <source>Succeeded, in percent</source>
        <translation>Успехи, в процентах</translation>
    </message>
    <message>
        <source>Succeeded, from 0 to 1</source>
        <translation>Успехи, от 0 до 1</translation>
    </message>
    <message>
        <source>The machine&apos;s cores</source>
        <translation>Ядра машины</translation>
    </message>
    <message>
        <source>The latencies in line %1 are out of order. Check their headings and units.</source>
        <translation>Задержки в строке %1 идут не по порядку. Проверьте их заголовки и единицы.</translation>
    </message>
    <message>
        <source>this is not the output of a tool that Kneepoint knows, and its first %1 lines hold no table with a heading above each column of numbers</source>
        <translation>это не результат известного Kneepoint инструмента, и в первых %1 строках нет таблицы с заголовком над каждым столбцом чисел</translation>
    </message>
    <message>
        <source>the table has no column `%1`; %2</source>
        <translation>в таблице нет столбца `%1`; %2</translation>
    </message>
    <message>
        <source>no column is known to hold the load; say which, as in --column &quot;%1=level&quot;</source>
        <translation>неизвестно, в каком столбце нагрузка; укажите его, например --column &quot;%1=level&quot;</translation>
    </message>
    <message>
        <source>no column is known to hold a figure; say which, as in --column &quot;%1=p95_ms&quot;</source>
        <translation>неизвестно, в каком столбце показатель; укажите его, например --column &quot;%1=p95_ms&quot;</translation>
    </message>
    <message>
        <source>some of its columns are not understood</source>
        <translation>некоторые столбцы не распознаны</translation>
    </message>
    <message numerus="yes">
        <source>Give %n level(s) from 1 to %1, one for each test in the files.</source>
        <translation>
            <numerusform>Укажите %n уровень от 1 до %1, по одному на каждый тест в файлах.</numerusform>
            <numerusform>Укажите %n уровня от 1 до %1, по одному на каждый тест в файлах.</numerusform>
            <numerusform>Укажите %n уровней от 1 до %1, по одному на каждый тест в файлах.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 does not say how much load there was. Give each test&apos;s level with --levels.</source>
        <translation>В %1 не сказано, какой была нагрузка. Укажите уровень каждого теста через --levels.</translation>
    </message>
    <message numerus="yes">
        <source>%n row(s) that sent nothing, such as a Debug Sampler&apos;s, were left out.</source>
        <translation>
            <numerusform>Не учтена %n строка без отправки данных, например от Debug Sampler.</numerusform>
            <numerusform>Не учтены %n строки без отправки данных, например от Debug Sampler.</numerusform>
            <numerusform>Не учтено %n строк без отправки данных, например от Debug Sampler.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A request counts once with its redirects and embedded resources, so %n sub-sample(s) were left out.</source>
        <translation>
            <numerusform>Запрос считается один раз вместе с перенаправлениями и встроенными ресурсами, поэтому не учтён %n вложенный замер.</numerusform>
            <numerusform>Запрос считается один раз вместе с перенаправлениями и встроенными ресурсами, поэтому не учтены %n вложенных замера.</numerusform>
            <numerusform>Запрос считается один раз вместе с перенаправлениями и встроенными ресурсами, поэтому не учтено %n вложенных замеров.</numerusform>
        </translation>
    </message>
    <message>
        <source>`Error %` is above 1 without a percent sign, or above 100 with it</source>
        <translation>`Error %` больше 1 без знака процента или больше 100 с ним</translation>
    </message>
    <message>
        <source>JMeter&apos;s total counts transaction controllers and debug samplers as requests. If the plan has any, import its log instead.</source>
        <translation>В итоге JMeter контроллеры транзакций и отладочные сэмплеры считаются запросами. Если они есть в плане, импортируйте журнал.</translation>
    </message>
    <message>
        <source>it has no `%1` row; the file may have been cut off</source>
        <translation>в нём нет строки `%1`; возможно, файл обрезан</translation>
    </message>
    <message>
        <source>The rate changed during the test. The level and the figures are over all of it.</source>
        <translation>Темп менялся в ходе теста. Уровень и показатели даны по всему тесту.</translation>
    </message>
    <message>
        <source>k6 kept a rate, so the level is the requests that it offered each second, on average, and not its busy users.</source>
        <translation>k6 держал темп, поэтому уровень означает среднее число предложенных запросов в секунду, а не занятых пользователей.</translation>
    </message>
    <message>
        <source>k6 had no free user for %1 of %2 iterations</source>
        <translation>у k6 не было свободного пользователя для %1 из %2 итераций</translation>
    </message>
    <message>
        <source>k6&apos;s threshold was met</source>
        <translation>порог k6 соблюдён</translation>
    </message>
    <message>
        <source>k6&apos;s threshold was breached</source>
        <translation>порог k6 нарушен</translation>
    </message>
    <message>
        <source>The threshold on `%1` was not judged. k6&apos;s summary holds its outcome.</source>
        <translation>Порог по `%1` не проверен. Его итог есть в сводке k6.</translation>
    </message>
    <message>
        <source>`%1` is not a time as k6 writes it; a spreadsheet may have changed it</source>
        <translation>`%1` не похоже на время, которое пишет k6; возможно, его изменила электронная таблица</translation>
    </message>
    <message>
        <source>its thresholds</source>
        <translation>его пороги</translation>
    </message>
    <message>
        <source>Locust&apos;s statistics were reset during the test, so what came before is left out.</source>
        <translation>Статистику Locust сбросили в ходе теста, поэтому всё, что было до этого, не учтено.</translation>
    </message>
    <message>
        <source>the time goes back while the totals go on; put the rows in the order of time</source>
        <translation>время идёт назад, а итоги растут; упорядочьте строки по времени</translation>
    </message>
    <message>
        <source>ab calls %1 requests failed because their replies differ in length from the first. That is usual for a dynamic page, so they count as successes here.</source>
        <translation>ab считает неудачными запросы, чьи ответы отличаются по длине от первого: %1. Для динамической страницы это обычно, поэтому здесь они считаются успешными.</translation>
    </message>
    <message>
        <source>its gzip data does not end; the file may have been cut off</source>
        <translation>данные gzip не заканчиваются; возможно, файл обрезан</translation>
    </message>
    <message>
        <source>%1, and counts the CPU of what carries its traffic: %2</source>
        <translation>%1; учитывает и CPU того, что передаёт трафик: %2</translation>
    </message>
    <message numerus="yes">
        <source>%n group(s): %1</source>
        <translation>
            <numerusform>%n группа: %1</numerusform>
            <numerusform>%n группы: %1</numerusform>
            <numerusform>%n групп: %1</numerusform>
        </translation>
    </message>
    <message>
        <source>Podman does not report throttling, and reports the rest every 5 s, so give stages 30 s or use a `cgroup` probe</source>
        <translation>Podman не сообщает о троттлинге, а об остальном сообщает раз в 5 с, поэтому задайте этапы по 30 с или используйте датчик `cgroup`</translation>
    </message>
    <message>
        <source>Podman does not report OOM kills either</source>
        <translation>Podman не сообщает и о завершениях из-за нехватки памяти</translation>
    </message>
    <message numerus="yes">
        <source>%n container(s): %1</source>
        <translation>
            <numerusform>%n контейнер: %1</numerusform>
            <numerusform>%n контейнера: %1</numerusform>
            <numerusform>%n контейнеров: %1</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, but cannot see their threads, or what carries their traffic</source>
        <translation>%1, но не видит их потоков и того, что передаёт их трафик</translation>
    </message>
    <message>
        <source>unseen programs</source>
        <translation>невидимые программы</translation>
    </message>
    <message numerus="yes">
        <source>a machine of %n core(s)</source>
        <translation>
            <numerusform>машина с %n ядром</numerusform>
            <numerusform>машина с %n ядрами</numerusform>
            <numerusform>машина с %n ядрами</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, and cannot name the programs outside its own container</source>
        <translation>%1; программы вне своего контейнера назвать не может</translation>
    </message>
    <message>
        <source>it is redirected to %1; give that address if you trust it</source>
        <translation>запрос перенаправлен на %1; укажите этот адрес, если доверяете ему</translation>
    </message>
    <message numerus="yes">
        <source>%n pod(s): %1, but cannot see what else runs on their nodes</source>
        <translation>
            <numerusform>%n под: %1, но не видит, что ещё работает на узлах</numerusform>
            <numerusform>%n пода: %1, но не видит, что ещё работает на их узлах</numerusform>
            <numerusform>%n подов: %1, но не видит, что ещё работает на их узлах</numerusform>
        </translation>
    </message>
    <message>
        <source>the database `%1` of PostgreSQL %2</source>
        <translation>база данных `%1` в PostgreSQL %2</translation>
    </message>
    <message>
        <source>it cannot see other users&apos; connections, waits and statements; as a superuser, run GRANT pg_read_all_stats TO &quot;%1&quot;</source>
        <translation>он не видит соединений, ожиданий и запросов других пользователей; выполните от суперпользователя GRANT pg_read_all_stats TO &quot;%1&quot;</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 и ещё %2</translation>
    </message>
    <message>
        <source>%1 (pid %2)</source>
        <translation>%1 (pid %2)</translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more process(es)</source>
        <translation>
            <numerusform>%1 и ещё %n процесс</numerusform>
            <numerusform>%1 и ещё %n процесса</numerusform>
            <numerusform>%1 и ещё %n процессов</numerusform>
        </translation>
    </message>
    <message>
        <source>no process has pid %1; `port` or `match` would follow a restart</source>
        <translation>нет процесса с pid %1; `port` или `match` находят процесс и после перезапуска</translation>
    </message>
    <message>
        <source>it cannot measure memory, since it cannot see how much another user&apos;s processes share; run Kneepoint as that user, or use a `cgroup` probe</source>
        <translation>он не даёт память, так как не видит, сколько её делят процессы другого пользователя; запустите Kneepoint от этого пользователя или используйте датчик `cgroup`</translation>
    </message>
    <message>
        <source>it cannot see the open files of another user&apos;s processes</source>
        <translation>он не видит открытых файлов у процессов другого пользователя</translation>
    </message>
    <message numerus="yes">
        <source>%1 series at %n endpoint(s)</source>
        <translation>
            <numerusform>рядов: %1, по %n адресу</numerusform>
            <numerusform>рядов: %1, по %n адресам</numerusform>
            <numerusform>рядов: %1, по %n адресам</numerusform>
        </translation>
    </message>
    <message>
        <source>`cpu = true` needs `%1` from every endpoint</source>
        <translation>для `cpu = true` нужна метрика `%1` с каждого адреса</translation>
    </message>
    <message>
        <source>no values</source>
        <translation>значений нет</translation>
    </message>
    <message>
        <source>%1, and needs a stage to run for %2 before it has figures</source>
        <translation>%1; об этапе он сможет судить, когда тот продлится %2</translation>
    </message>
    <message>
        <source>The Prometheus server, or one with the same query API.</source>
        <translation>Сервер Prometheus или другой с таким же API запросов.</translation>
    </message>
    <message>
        <source>Gives the CPU and memory of whole machines, or of containers.</source>
        <translation>Даёт CPU и память машин целиком или контейнеров.</translation>
    </message>
    <message>
        <source>Label filter</source>
        <translation>Фильтр по меткам</translation>
    </message>
    <message>
        <source>Chooses the preset&apos;s machines or containers. Your own expressions have it as $filter.</source>
        <translation>Выбирает машины или контейнеры для набора. В ваших выражениях он доступен как $filter.</translation>
    </message>
    <message>
        <source>Window of rates</source>
        <translation>Окно для rate</translation>
    </message>
    <message>
        <source>At least three of the server&apos;s scrape intervals. Your own expressions have it as $window.</source>
        <translation>Не меньше трёх интервалов опроса на сервере. В ваших выражениях оно доступно как $window.</translation>
    </message>
    <message>
        <source>CPU, in cores</source>
        <translation>CPU, в ядрах</translation>
    </message>
    <message>
        <source>An expression, instead of the preset&apos;s.</source>
        <translation>Выражение вместо того, что в наборе.</translation>
    </message>
    <message>
        <source>Memory, in bytes</source>
        <translation>Память, в байтах</translation>
    </message>
    <message>
        <source>Each is an expression that gives one value.</source>
        <translation>Каждый задаётся выражением, которое даёт одно значение.</translation>
    </message>
    <message>
        <source>`url` must start with http:// or https://</source>
        <translation>`url` должен начинаться с http:// или https://</translation>
    </message>
    <message>
        <source>a preset needs a `filter`, or it would add up everything that the server knows</source>
        <translation>набору нужен `filter`, иначе она сложит всё, что известно серверу</translation>
    </message>
    <message>
        <source>give a `preset`, or an expression as `cpu`, `memory` or `series`</source>
        <translation>укажите `preset` или выражение в `cpu`, `memory` или `series`</translation>
    </message>
    <message>
        <source>A Prometheus server</source>
        <translation>Сервер Prometheus</translation>
    </message>
    <message>
        <source>the reply is not from Prometheus&apos;s query API; for a metrics endpoint, use a `prometheus` probe</source>
        <translation>это ответ не от API запросов Prometheus; для адреса с метриками используйте датчик `prometheus`</translation>
    </message>
    <message>
        <source>it gives %1 series, where one is needed; put it inside sum() or max()</source>
        <translation>оно даёт рядов: %1, а нужен один; оберните его в sum() или max()</translation>
    </message>
    <message>
        <source>it gives nothing; check its names and labels, and that its range holds two scrapes</source>
        <translation>оно ничего не даёт; проверьте имена и метки, а также что в его диапазон попадают два опроса</translation>
    </message>
    <message>
        <source>it gives nothing; check its names and labels</source>
        <translation>оно ничего не даёт; проверьте имена и метки</translation>
    </message>
    <message>
        <source>the buckets of `%1` have no `le` label; ask the server with a `promql` probe</source>
        <translation>у корзин `%1` нет метки `le`; запросите сервер датчиком `promql`</translation>
    </message>
    <message>
        <source>the endpoint has no `%1` with such labels; append `or 0` if it appears only with its first event</source>
        <translation>по этому адресу нет `%1` с такими метками; допишите `or 0`, если метрика появляется только с первым событием</translation>
    </message>
    <message>
        <source>Probe `%1` gave no CPU at %2, since its readings cover less than half of the stage. A source that reports seldom needs a longer stage or a warm-up.</source>
        <translation>Датчик `%1` не дал CPU (%2): его показания покрывают меньше половины этапа. Источнику, который сообщает редко, нужен более долгий этап или прогрев.</translation>
    </message>
    <message>
        <source>No conclusion: the column `%1` was not understood. Import the table again and say what it holds, with --column.</source>
        <translation>Вывода нет: столбец `%1` не распознан. Импортируйте таблицу заново и укажите через --column, что в нём.</translation>
    </message>
    <message>
        <source>Not understood</source>
        <translation>Не распознан</translation>
    </message>
    <message>
        <source>Heading</source>
        <translation>Заголовок</translation>
    </message>
    <message>
        <source>First cells</source>
        <translation>Первые ячейки</translation>
    </message>
    <message>
        <source>It holds</source>
        <translation>Содержит</translation>
    </message>
    <message>
        <source>What do the columns hold?</source>
        <translation>Что содержат столбцы?</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>Импортировать</translation>
    </message>
    <message>
        <source>Choose one column as the level of load. Units such as ms or s are taken from the headings and the cells.</source>
        <translation>Выберите один столбец как уровень нагрузки. Единицы, например мс или с, берутся из заголовков и ячеек.</translation>
    </message>
    <message>
        <source>it is an old JMeter report; import the log that it was made from</source>
        <translation>это старый отчёт JMeter; импортируйте журнал, из которого он сделан</translation>
    </message>
    <message>
        <source>it is from Locust; import the `_stats.csv` and `_stats_history.csv` of version 1 or later</source>
        <translation>это файл Locust; импортируйте `_stats.csv` и `_stats_history.csv` версии 1 или новее</translation>
    </message>
    <message>
        <source>all connections open</source>
        <translation>все соединения открыты</translation>
    </message>
    <message>
        <source>%1 did not, which is often the client&apos;s `ulimit -n`</source>
        <translation>не открылось: %1; часто причина в `ulimit -n` клиента</translation>
    </message>
    <message>
        <source>One run of ab gave up without results. The target may have failed at that level.</source>
        <translation>Один запуск ab прервался без результатов. Возможно, на том уровне цель отказала.</translation>
    </message>
    <message>
        <source>`Timestamp` must be the seconds since 1970</source>
        <translation>в `Timestamp` должны быть секунды с 1970 года</translation>
    </message>
    <message>
        <source>Rooms of %1</source>
        <translation>Комнаты по %1</translation>
    </message>
    <message>
        <source>Prints a JSON Schema of experiment files, for your editor.</source>
        <translation>Выводит JSON Schema файлов эксперимента для вашего редактора.</translation>
    </message>
    <message>
        <source>Prints the reference of keys instead.</source>
        <translation>Выводит вместо неё справочник ключей.</translation>
    </message>
    <message>
        <source>In the window</source>
        <translation>В окне</translation>
    </message>
    <message>
        <source>What it does</source>
        <translation>Что делает</translation>
    </message>
    <message>
        <source>There is no template `%1`; %2</source>
        <translation>Шаблона `%1` нет; %2</translation>
    </message>
    <message>
        <source>Lists the templates, or prints one to start an experiment from.</source>
        <translation>Перечисляет шаблоны или выводит один из них как основу эксперимента.</translation>
    </message>
    <message>
        <source>Kneepoint experiment</source>
        <translation>Эксперимент Kneepoint</translation>
    </message>
    <message>
        <source>text</source>
        <translation>текст</translation>
    </message>
    <message>
        <source>a file</source>
        <translation>файл</translation>
    </message>
    <message>
        <source>a shell command</source>
        <translation>команда оболочки</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>число</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>число от %1 до %2</translation>
    </message>
    <message>
        <source>a time from %1 to %2</source>
        <translation>время от %1 до %2</translation>
    </message>
    <message>
        <source>names and values</source>
        <translation>имена и значения</translation>
    </message>
    <message>
        <source>names and files</source>
        <translation>имена и файлы</translation>
    </message>
    <message>
        <source>up to %1 of %2</source>
        <translation>до %1 записей %2</translation>
    </message>
    <message>
        <source>required</source>
        <translation>обязателен</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Ключ</translation>
    </message>
    <message>
        <source>Takes</source>
        <translation>Принимает</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>По умолчанию</translation>
    </message>
    <message>
        <source>Label in the window, and meaning</source>
        <translation>Название в окне и смысл</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>Пример</translation>
    </message>
    <message>
        <source>Top of the file</source>
        <translation>Начало файла</translation>
    </message>
    <message>
        <source>It has no keys of its own.</source>
        <translation>Собственных ключей нет.</translation>
    </message>
    <message>
        <source>Reference of keys</source>
        <translation>Справочник ключей</translation>
    </message>
    <message>
        <source>This page lists every key of an [experiment file](experiments.md). `kneepoint schema --markdown` prints it, from the same descriptions that check your file and build the window&apos;s forms.</source>
        <translation>Здесь перечислены все ключи [файла эксперимента](experiments.md). Страницу выводит `kneepoint schema --markdown` из тех же описаний, по которым проверяется файл и строятся формы окна.</translation>
    </message>
    <message>
        <source>These keys come before the first table.</source>
        <translation>Эти ключи стоят перед первой таблицей.</translation>
    </message>
    <message>
        <source>Names and values of your own. Use one anywhere as ${name}, and change it with `--set name=VALUE`.</source>
        <translation>Ваши имена и значения. Их можно подставить где угодно как ${name} и изменить через `--set name=VALUE`.</translation>
    </message>
    <message>
        <source>Repeats the whole experiment for each value of one variable.</source>
        <translation>Повторяет весь эксперимент для каждого значения одной переменной.</translation>
    </message>
    <message>
        <source>Starts the bundled demo server as the target.</source>
        <translation>Запускает встроенный демо-сервер как цель.</translation>
    </message>
    <message>
        <source>How much load to send, and for how long. Give `levels`, `search` or `profile`.</source>
        <translation>Какую нагрузку подавать и как долго. Задайте `levels`, `search` или `profile`.</translation>
    </message>
    <message>
        <source>The load to send. Several workloads run together.</source>
        <translation>Подаваемая нагрузка. Несколько нагрузок идут одновременно.</translation>
    </message>
    <message>
        <source>What to measure on the target while it is under load.</source>
        <translation>Что измерять на цели под нагрузкой.</translation>
    </message>
    <message>
        <source>Runs the workers on other machines, over SSH or in Kubernetes.</source>
        <translation>Запускает воркеры на других машинах, по SSH или в Kubernetes.</translation>
    </message>
    <message>
        <source>Something that must be true before, between or after the stages.</source>
        <translation>Условие, которое должно выполняться до этапов, между ними или после них.</translation>
    </message>
    <message>
        <source>A command that runs at a set time in a stage, while the load goes on.</source>
        <translation>Команда, которая выполняется в заданный момент этапа, не прерывая нагрузку.</translation>
    </message>
    <message>
        <source>Commands that prepare the target and clean up after it.</source>
        <translation>Команды, которые готовят цель и убирают за ней.</translation>
    </message>
    <message>
        <source>An objective. A stage that misses it is degraded.</source>
        <translation>Требование. Этап, который его нарушил, считается деградировавшим.</translation>
    </message>
    <message>
        <source>A short way to write the most common thresholds.</source>
        <translation>Краткая запись самых частых порогов.</translation>
    </message>
    <message>
        <source>Limits that end the run early, to protect the target.</source>
        <translation>Лимиты, которые досрочно завершают прогон, чтобы защитить цель.</translation>
    </message>
    <message>
        <source>Each entry is a stage. The load moves from one to the next without a pause.</source>
        <translation>Каждая запись — этап. Нагрузка переходит от одной к другой без паузы.</translation>
    </message>
    <message>
        <source>Unset KNEEPOINT_WORKER, or update it with: %1</source>
        <translation>Уберите KNEEPOINT_WORKER или обновите его командой: %1</translation>
    </message>
    <message>
        <source>Copy the new package to that machine, and update it with: %1</source>
        <translation>Скопируйте новый пакет на ту машину и обновите его командой: %1</translation>
    </message>
    <message>
        <source>Name a new image in `remote.image`. Build it with: %1</source>
        <translation>Укажите новый образ в `remote.image`. Соберите его командой: %1</translation>
    </message>
    <message>
        <source>its kneepoint-worker is older than this Kneepoint. %1</source>
        <translation>там kneepoint-worker старше этого Kneepoint. %1</translation>
    </message>
    <message>
        <source>its kneepoint-worker is version %1, and this Kneepoint is %2. %3</source>
        <translation>там kneepoint-worker версии %1, а этот Kneepoint — %2. %3</translation>
    </message>
    <message>
        <source>%1 cannot be used: %2</source>
        <translation>%1 нельзя использовать: %2</translation>
    </message>
    <message>
        <source>Each client sends these in order, and then starts again.</source>
        <translation>Каждый клиент отправляет их по порядку и начинает заново.</translation>
    </message>
    <message>
        <source>Each user takes these in order.</source>
        <translation>Каждый пользователь проходит их по порядку.</translation>
    </message>
    <message>
        <source>Each column of a CSV file becomes a {{value}} for the requests.</source>
        <translation>Каждый столбец CSV-файла становится значением {{value}} для запросов.</translation>
    </message>
    <message>
        <source>Puts a share of the participants on a slow, lossy or relayed network.</source>
        <translation>Помещает часть участников в медленную сеть, сеть с потерями или за ретранслятор.</translation>
    </message>
    <message>
        <source>The sizes of the rooms, and how common each one is.</source>
        <translation>Размеры комнат и то, как часто встречается каждый.</translation>
    </message>
    <message>
        <source>Value when met</source>
        <translation>Значение при соблюдении</translation>
    </message>
    <message>
        <source>Value when missed</source>
        <translation>Значение при нарушении</translation>
    </message>
    <message numerus="yes">
        <source>%n row(s) of the steps without a clear difference are left out. `export` has them.</source>
        <translation>
            <numerusform>Опущена %n строка шагов без явной разницы. Она есть в `export`.</numerusform>
            <numerusform>Опущены %n строки шагов без явной разницы. Они есть в `export`.</numerusform>
            <numerusform>Опущено %n строк шагов без явной разницы. Они есть в `export`.</numerusform>
        </translation>
    </message>
    <message>
        <source>Probe `%1` gave no `%2` in this trial. Its threshold needs a value in every stage.</source>
        <translation>В этой пробе датчик `%1` не выдал `%2`. Порогу нужно значение на каждом этапе.</translation>
    </message>
    <message>
        <source>Probe `%1` gave no `%2`; did you mean `%3`?</source>
        <translation>Датчик `%1` не выдал `%2`; возможно, имелось в виду `%3`?</translation>
    </message>
    <message>
        <source>Degrades at</source>
        <translation>Деградирует при</translation>
    </message>
    <message>
        <source>The first level that this run did not pass. Its true capacity lies between the two.</source>
        <translation>Первый уровень, который этот прогон не прошёл. Настоящая ёмкость лежит между ними.</translation>
    </message>
    <message>
        <source>One healthy level, at %1 %2.</source>
        <translation>Один здоровый уровень: %1 %2.</translation>
    </message>
    <message>
        <source>At %1, %2 of %3 repeats degraded. The level counts as held, since most did not.</source>
        <translation>При %1 деградировали повторы: %2 из %3. Уровень считается выдержанным, так как большинство прошло.</translation>
    </message>
    <message>
        <source>%1 may be the cheaper one: %2. Only repeats can tell that from noise.</source>
        <translation>Возможно, %1 экономнее: %2. Отличить это от шума могут только повторы.</translation>
    </message>
    <message>
        <source>The baseline holds no level, so the gate did not check the knee.</source>
        <translation>Эталон не выдерживает ни одного уровня, поэтому перегиб не проверялся.</translation>
    </message>
    <message>
        <source>over this level&apos;s repeats, %1</source>
        <translation>по повторам этого уровня: %1</translation>
    </message>
    <message>
        <source>this repeat met its thresholds, but %1 of %2 at this level did not</source>
        <translation>этот повтор уложился в пороги, но %1 из %2 на этом уровне — нет</translation>
    </message>
    <message>
        <source>The table&apos;s throughput includes failed requests, so they were taken out of it.</source>
        <translation>Пропускная способность в таблице включает неудачные запросы, поэтому они из неё вычтены.</translation>
    </message>
    <message>
        <source>Bandwidth of fixed workloads (Mbit/s)</source>
        <translation>Полоса нагрузок с постоянным уровнем (Мбит/с)</translation>
    </message>
    <message>
        <source>no conclusion</source>
        <translation>нет вывода</translation>
    </message>
    <message>
        <source>%1: none of these machines will do, because of the limit set by %2.</source>
        <translation>%1: ни одна из этих машин не подойдёт, ограничение — %2.</translation>
    </message>
    <message>
        <source>%1: no number of machines will do. All instances together hold %2, limited by the database.</source>
        <translation>%1: никакого числа машин не хватит. Все экземпляры вместе выдерживают %2, ограничение — база данных.</translation>
    </message>
    <message>
        <source>%1: these runs do not show how many machines will do. Raise the load until each degrades.</source>
        <translation>%1: эти прогоны не показывают, сколько машин хватит. Повышайте нагрузку, пока каждый не деградирует.</translation>
    </message>
    <message>
        <source>Twice the last size is assumed to carry %1 times as much, and further doublings to gain less.</source>
        <translation>Принято, что вдвое больший размер выдержит в %1 раза больше, а следующие удвоения дадут меньше.</translation>
    </message>
    <message>
        <source>has no conclusion</source>
        <translation>не даёт вывода</translation>
    </message>
    <message>
        <source>Too few of the runs have a trusted stage and a conclusion. Each run&apos;s own result says why.</source>
        <translation>Слишком у немногих прогонов есть надёжный этап и вывод. Причина указана в результате каждого прогона.</translation>
    </message>
    <message>
        <source>%1, in %2 of %3 repeats</source>
        <translation>%1, в повторах: %2 из %3</translation>
    </message>
    <message>
        <source>it got through only on the burst allowance of a limit of %1 a second</source>
        <translation>уровень пройден лишь за счёт запаса на всплеск при лимите %1 в секунду</translation>
    </message>
    <message>
        <source>each client gets %1 events a second, down from %2</source>
        <translation>каждый клиент получает событий в секунду: %1 вместо %2</translation>
    </message>
    <message>
        <source>the users of `%1` think for %2 before a journey&apos;s last step, so the stage ended without that load</source>
        <translation>пользователи `%1` думают %2 до последнего шага сценария, поэтому этап закончился без этой нагрузки</translation>
    </message>
    <message>
        <source>Make the warm-up that long.</source>
        <translation>Сделайте прогрев такой же длины.</translation>
    </message>
    <message>
        <source>The log of docker stats was left out, since it has no times by which to match it with the stages. Give --levels to keep it, or take the CPU from Prometheus.</source>
        <translation>Журнал docker stats не учтён: в нём нет времени, по которому его можно сопоставить с этапами. Чтобы сохранить его, укажите --levels, или возьмите CPU из Prometheus.</translation>
    </message>
    <message>
        <source>wrk2 counts idle connections as timeouts, so its timeouts were not taken for failures.</source>
        <translation>wrk2 считает простаивающие соединения тайм-аутами, поэтому его тайм-ауты не приняты за сбои.</translation>
    </message>
    <message>
        <source>Throughput at the start</source>
        <translation>Пропускная способность в начале</translation>
    </message>
    <message>
        <source>Active users</source>
        <translation>Активные пользователи</translation>
    </message>
    <message>
        <source>The mean number of users over an imported test, with its ramp-up.</source>
        <translation>Среднее число пользователей за импортированный тест, включая разгон.</translation>
    </message>
    <message>
        <source>a target that has collapsed shows little, so try a level nearer to the last good one</source>
        <translation>по отказавшей цели мало что видно, поэтому попробуйте уровень ближе к последнему хорошему</translation>
    </message>
    <message>
        <source>The stage at %1 lacks a figure that lower levels have, or ended before its journeys&apos; last steps, so it counts as neither good nor bad.</source>
        <translation>У этапа при %1 нет показателя, который есть на меньших уровнях, или он закончился до последних шагов сценариев, поэтому он не считается ни хорошим, ни плохим.</translation>
    </message>
    <message>
        <source>%1 by level %2</source>
        <translation>%1 к уровню %2</translation>
    </message>
    <message>
        <source>Events for each connection</source>
        <translation>Событий на соединение</translation>
    </message>
    <message>
        <source>It includes the warm-up, and is missing if any client connected twice.</source>
        <translation>Включает прогрев и отсутствует, если какой-либо клиент подключался дважды.</translation>
    </message>
    <message>
        <source>The database allows</source>
        <translation>Предел по базе данных</translation>
    </message>
    <message>
        <source>The ramp was healthy up to %1, but the journeys&apos; last steps lag behind it and only reached %2. Whole stages at the levels in between can show more.</source>
        <translation>Нагрузка росла без деградации до %1, но последние шаги сценариев отстают от неё и достигли лишь %2. Полные этапы на промежуточных уровнях могут показать больше.</translation>
    </message>
    <message>
        <source>it falls behind, and then completes only %1 journeys a second</source>
        <translation>цель отстаёт, и затем сценариев в секунду завершается лишь %1</translation>
    </message>
    <message>
        <source>its CPU is full at %1 events a second, and more clients get no more</source>
        <translation>процессор полностью занят при %1 событиях в секунду, и с ростом числа клиентов событий не прибавляется</translation>
    </message>
    <message>
        <source>The ramp ended before its journeys reached their last steps, so there is no conclusion.</source>
        <translation>Рост нагрузки закончился раньше, чем сценарии дошли до последних шагов, поэтому вывода нет.</translation>
    </message>
</context>
<context>
    <name>kneepoint::WorkerJob</name>
    <message numerus="yes">
        <source>%1 of %n pod(s) running</source>
        <translation>
            <numerusform>работает %1 из %n пода</numerusform>
            <numerusform>работает %1 из %n подов</numerusform>
            <numerusform>работает %1 из %n подов</numerusform>
        </translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1; %2</translation>
    </message>
    <message>
        <source>its pods were not created. %1</source>
        <translation>его поды не были созданы. %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::WorkerProcess</name>
    <message>
        <source>was still joining after an hour</source>
        <translation>не завершил подключение за час</translation>
    </message>
    <message>
        <source>gave up: %1</source>
        <translation>прекратил работу: %1</translation>
    </message>
    <message>
        <source>printed something that is not a frame: %1</source>
        <translation>вывел данные, не являющиеся кадром: %1</translation>
    </message>
    <message>
        <source>printed a bad frame: %1</source>
        <translation>вывел некорректный кадр: %1</translation>
    </message>
    <message>
        <source>skipped or repeated a frame</source>
        <translation>пропустил или повторил кадр</translation>
    </message>
    <message>
        <source>ended before the stage did</source>
        <translation>завершился раньше этапа</translation>
    </message>
    <message>
        <source>did not finish after the stage ended</source>
        <translation>не завершился после конца этапа</translation>
    </message>
    <message>
        <source>hung: it was not ready after %1 s</source>
        <translation>завис: не был готов через %1 с</translation>
    </message>
    <message>
        <source>hung: it did not answer the request to stop</source>
        <translation>завис: не ответил на запрос остановки</translation>
    </message>
    <message>
        <source>hung: it sent no frame for %1 s</source>
        <translation>завис: не присылал кадров %1 с</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::AuthorizationEditor</name>
    <message>
        <source>Authorization</source>
        <translation>Авторизация</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>Токен</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Нет</translation>
    </message>
    <message>
        <source>Bearer token</source>
        <translation>Bearer-токен</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>Другая</translation>
    </message>
    <message>
        <source>e.g. %1</source>
        <translation>напр. %1</translation>
    </message>
    <message>
        <source>Type {{ for a value that an earlier step extracted, or ${env:NAME} for a secret. Set on a journey, it goes with every step. For Basic, put user:password@ in the URL.</source>
        <translation>Введите {{ для значения, извлечённого на предыдущем шаге, или ${env:NAME} для секрета. Заданная у сценария, она идёт с каждым шагом. Для Basic впишите user:password@ в URL.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::Chart</name>
    <message>
        <source>Chart</source>
        <translation>График</translation>
    </message>
    <message>
        <source>%1
Click to see this stage second by second.</source>
        <translation>%1
Щёлкните, чтобы посмотреть по секундам.</translation>
    </message>
    <message>
        <source>Click to hide or show it.</source>
        <translation>Щёлкните, чтобы скрыть или показать.</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Линии</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>Лог. шкала</translation>
    </message>
    <message>
        <source>Copy the picture</source>
        <translation>Копировать изображение</translation>
    </message>
    <message>
        <source>Save as PNG or SVG…</source>
        <translation>Сохранить как PNG или SVG…</translation>
    </message>
    <message>
        <source>Time (s)</source>
        <translation>Время (с)</translation>
    </message>
    <message>
        <source>Time (h:min:s)</source>
        <translation>Время (ч:мин:с)</translation>
    </message>
    <message>
        <source>Save the chart</source>
        <translation>Сохранить график</translation>
    </message>
    <message>
        <source>Picture (*.png)</source>
        <translation>Изображение (*.png)</translation>
    </message>
    <message>
        <source>Vector picture (*.svg)</source>
        <translation>Векторное изображение (*.svg)</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::ComparePage</name>
    <message>
        <source>Differences</source>
        <translation>Различия</translation>
    </message>
    <message>
        <source>Choose two or more runs that share a workload and a level. The first is the baseline.</source>
        <translation>Выберите два или больше прогонов с общей нагрузкой и уровнем. Первый служит эталоном.</translation>
    </message>
    <message>
        <source>Inputs that differ</source>
        <translation>Различия параметров</translation>
    </message>
    <message>
        <source>No setting and no property of the host differs.</source>
        <translation>Настройки и свойства хоста не различаются.</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>Проверки</translation>
    </message>
    <message>
        <source>Nothing to note.</source>
        <translation>Замечаний нет.</translation>
    </message>
    <message>
        <source>Hollow points are not trusted. Bands span the repeats, and whiskers are 95 % confidence intervals.</source>
        <translation>Полые точки недостоверны. Полосы — разброс повторов, усы — доверительные интервалы 95 %.</translation>
    </message>
    <message>
        <source>Import results. Several files of one level each make one run.</source>
        <translation>Импорт результатов. Несколько файлов, по одному на уровень, образуют один прогон.</translation>
    </message>
    <message>
        <source>No runs yet. Run an experiment, or drop another tool&apos;s results here.</source>
        <translation>Прогонов пока нет. Запустите эксперимент или перетащите сюда результаты другого инструмента.</translation>
    </message>
    <message>
        <source>Choose runs to compare.</source>
        <translation>Выберите прогоны для сравнения.</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>Этапы</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Шаги</translation>
    </message>
    <message>
        <source>Scorecard</source>
        <translation>Рейтинг</translation>
    </message>
    <message>
        <source>Size #%1</source>
        <translation>Подбор для #%1</translation>
    </message>
    <message>
        <source>Narrow the knee of #%1</source>
        <translation>Уточнить перегиб #%1</translation>
    </message>
    <message>
        <source>While a run is still going: %1</source>
        <translation>Пока прогон ещё идёт: %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::CurveViews</name>
    <message>
        <source>%1, not trusted</source>
        <translation>%1, недостоверно</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>Нагрузка</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Горизонтальная ось</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>Вертикальная ось</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>Уровень</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Обзор</translation>
    </message>
    <message>
        <source>Any two figures</source>
        <translation>Два показателя</translation>
    </message>
    <message>
        <source>against</source>
        <translation>от</translation>
    </message>
    <message>
        <source>Percentiles</source>
        <translation>Процентили</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>Показатель</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Шаги</translation>
    </message>
    <message>
        <source>Latency, as its threshold judges it</source>
        <translation>Задержка, как её оценивает порог</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::DesignPage</name>
    <message>
        <source>Label for this run</source>
        <translation>Метка прогона</translation>
    </message>
    <message>
        <source>Try once</source>
        <translation>Пробный запуск</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Запуск</translation>
    </message>
    <message>
        <source>Experiment file</source>
        <translation>Файл эксперимента</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Открыть…</translation>
    </message>
    <message>
        <source>From curl or HAR…</source>
        <translation>Из curl или HAR…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Сохранить</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>Сохранить как…</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Отменить</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Вернуть</translation>
    </message>
    <message>
        <source>Sends each request once, shows it with its reply, and stores nothing.</source>
        <translation>Выполняет всё по одному разу, показывает каждый запрос и ответ и ничего не сохраняет.</translation>
    </message>
    <message>
        <source>The experiment has changes that are not saved.</source>
        <translation>В эксперименте есть несохранённые изменения.</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Отбросить</translation>
    </message>
    <message>
        <source>Kneepoint ended before this was saved. It is as you left it.</source>
        <translation>Kneepoint завершился до сохранения. Ваши правки восстановлены.</translation>
    </message>
    <message>
        <source>Open an experiment</source>
        <translation>Открыть эксперимент</translation>
    </message>
    <message>
        <source>Experiments (*.toml)</source>
        <translation>Эксперименты (*.toml)</translation>
    </message>
    <message>
        <source>The credentials are kept until the window closes, and never saved. To run it later, set %1.</source>
        <translation>Учётные данные хранятся до закрытия окна и никуда не записываются. Для запуска в другой раз задайте %1.</translation>
    </message>
    <message>
        <source>New experiment</source>
        <translation>Новый эксперимент</translation>
    </message>
    <message>
        <source>%1 (not saved)</source>
        <translation>%1 (не сохранён)</translation>
    </message>
    <message>
        <source>Another run is under way.</source>
        <translation>Уже идёт другой прогон.</translation>
    </message>
    <message>
        <source>Save the experiment</source>
        <translation>Сохранить эксперимент</translation>
    </message>
    <message>
        <source>Secrets…</source>
        <translation>Секреты…</translation>
    </message>
    <message>
        <source>Go to the field</source>
        <translation>Перейти к полю</translation>
    </message>
    <message>
        <source>Secrets, kept until the window closes</source>
        <translation>Секреты хранятся до закрытия окна</translation>
    </message>
    <message>
        <source>Use them</source>
        <translation>Применить</translation>
    </message>
    <message>
        <source>Later steps can use it as {{%1}}.</source>
        <translation>Следующие шаги могут использовать его как {{%1}}.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::EvidenceView</name>
    <message>
        <source>Evidence</source>
        <translation>Свидетельства</translation>
    </message>
    <message>
        <source>Tables of evidence</source>
        <translation>Таблицы свидетельств</translation>
    </message>
    <message>
        <source>Export as a folder…</source>
        <translation>Экспорт в папку…</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::ExperimentEditor</name>
    <message>
        <source>Move up</source>
        <translation>Выше</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>Ниже</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Удалить</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::FieldEditor</name>
    <message>
        <source>Choose…</source>
        <translation>Выбрать…</translation>
    </message>
    <message>
        <source>e.g. %1</source>
        <translation>напр. %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::GateView</name>
    <message>
        <source>Worst latency (× baseline)</source>
        <translation>Худшая задержка (× эталон)</translation>
    </message>
    <message>
        <source>Run; red ones failed</source>
        <translation>Прогон; красные не прошли контроль</translation>
    </message>
    <message>
        <source>The gate checks no latency.</source>
        <translation>Задержка не контролируется.</translation>
    </message>
    <message>
        <source>Latency factor</source>
        <translation>Множитель задержки</translation>
    </message>
    <message>
        <source>Error margin (points)</source>
        <translation>Допуск ошибок (п. п.)</translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>Контроль</translation>
    </message>
    <message>
        <source>Against %1. %2</source>
        <translation>Эталон: %1. %2</translation>
    </message>
    <message>
        <source>CPU factor</source>
        <translation>Множитель ЦП</translation>
    </message>
    <message>
        <source>Each step</source>
        <translation>Каждый шаг</translation>
    </message>
    <message>
        <source>Also gates the latency and the failures of each step.</source>
        <translation>Проверяет и задержку, и сбои каждого шага.</translation>
    </message>
    <message>
        <source>off</source>
        <translation>выкл.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::ImportBar</name>
    <message>
        <source>Cancel</source>
        <translation>Отмена</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Ход выполнения</translation>
    </message>
    <message>
        <source>Another import is under way.</source>
        <translation>Уже идёт другой импорт.</translation>
    </message>
    <message>
        <source>Importing %1</source>
        <translation>Импорт: %1</translation>
    </message>
    <message>
        <source>How much load was there?</source>
        <translation>Какой была нагрузка?</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>Импорт</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Файлы</translation>
    </message>
    <message>
        <source>Their levels</source>
        <translation>Их уровни</translation>
    </message>
    <message>
        <source>e.g. %1</source>
        <translation>напр. %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::ItemForm</name>
    <message>
        <source>Hide what is not set</source>
        <translation>Скрыть незаданное</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>Ещё настройки</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>Выше</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <source>Any field can use a variable as ${name}.</source>
        <translation>Переменную можно подставить в любое поле как ${name}.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::LivePage</name>
    <message>
        <source>Level %1 is left out: %2. %3</source>
        <translation>Уровень %1 не учтён: %2. %3</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>Этапы</translation>
    </message>
    <message>
        <source>Each stage appears here when it ends.</source>
        <translation>Этапы появляются здесь по мере завершения.</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Шаги</translation>
    </message>
    <message>
        <source>Nothing to note.</source>
        <translation>Замечаний нет.</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Стоп</translation>
    </message>
    <message>
        <source>Rerun untrusted levels</source>
        <translation>Повторить недостоверные</translation>
    </message>
    <message>
        <source>Pin as the baseline</source>
        <translation>Закрепить как эталон</translation>
    </message>
    <message>
        <source>Compare</source>
        <comment>a button</comment>
        <translation>Сравнить</translation>
    </message>
    <message>
        <source>Size hardware</source>
        <translation>Подбор ресурсов</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Ход выполнения</translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>Контроль</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Свидетельства</translation>
    </message>
    <message>
        <source>More charts</source>
        <translation>Ещё графики</translation>
    </message>
    <message>
        <source>Later runs of this experiment are gated against it, and show it behind their charts.</source>
        <translation>Следующие прогоны этого эксперимента проходят контроль по нему и показывают его фоном на графиках.</translation>
    </message>
    <message>
        <source>Gate: passed</source>
        <translation>Контроль: пройден</translation>
    </message>
    <message>
        <source>Gate: failed</source>
        <translation>Контроль: не пройден</translation>
    </message>
    <message>
        <source>Ends the run and keeps what was measured (Esc).</source>
        <translation>Завершает прогон и сохраняет измеренное (Esc).</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>Остановка…</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Запуск…</translation>
    </message>
    <message>
        <source>No run yet. Start one on the Start or Design page.</source>
        <translation>Прогона пока нет. Запустите его на странице «Начало» или «План».</translation>
    </message>
    <message>
        <source>Measuring the first stage…</source>
        <translation>Измерение первого этапа…</translation>
    </message>
    <message>
        <source>Name a new folder for the evidence</source>
        <translation>Укажите новую папку для свидетельств</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>Записано: %1</translation>
    </message>
    <message>
        <source>gate passed</source>
        <translation>контроль пройден</translation>
    </message>
    <message>
        <source>gate failed</source>
        <translation>контроль не пройден</translation>
    </message>
    <message>
        <source>stage %1 of %2</source>
        <translation>этап %1 из %2</translation>
    </message>
    <message>
        <source>about %1 left</source>
        <translation>осталось около %1</translation>
    </message>
    <message>
        <source>stage %1 of the search</source>
        <translation>этап поиска %1</translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation>Развернуть</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Воркеры</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>Пороги</translation>
    </message>
    <message>
        <source>Narrow the knee</source>
        <translation>Уточнить перегиб</translation>
    </message>
    <message>
        <source>Adds stages between the last good and the first bad level.</source>
        <translation>Добавляет этапы между последним хорошим и первым плохим уровнем.</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>Повторить</translation>
    </message>
    <message>
        <source>Makes a new run of this experiment, as it was then.</source>
        <translation>Делает новый прогон этого эксперимента в его тогдашнем виде.</translation>
    </message>
    <message>
        <source>Change it</source>
        <translation>Изменить</translation>
    </message>
    <message>
        <source>Opens the experiment on the Design page, to run another variant.</source>
        <translation>Открывает эксперимент на странице «План», чтобы запустить другой вариант.</translation>
    </message>
    <message>
        <source>Compare with #%1</source>
        <translation>Сравнить с #%1</translation>
    </message>
    <message>
        <source>Client networks</source>
        <translation>Сети клиентов</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::MachineModel</name>
    <message>
        <source>Machine %1, %2</source>
        <translation>Машина %1, %2</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::MainWindow</name>
    <message>
        <source>Kneepoint</source>
        <translation>Kneepoint</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Начало</translation>
    </message>
    <message>
        <source>Design</source>
        <translation>План</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>Прогон</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Сравнение</translation>
    </message>
    <message>
        <source>Sizing</source>
        <translation>Подбор</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Настройки</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>Версия %1</translation>
    </message>
    <message>
        <source>To size hardware, add a probe for the server&apos;s CPU.</source>
        <translation>Для подбора оборудования добавьте датчик CPU сервера.</translation>
    </message>
    <message>
        <source>Trying…</source>
        <translation>Пробный запуск…</translation>
    </message>
    <message>
        <source>Another run can be opened here once this one has ended.</source>
        <translation>Другой прогон можно будет открыть здесь, когда завершится этот.</translation>
    </message>
    <message>
        <source>Stop the run and close?</source>
        <translation>Остановить прогон и закрыть?</translation>
    </message>
    <message>
        <source>What was measured is kept.</source>
        <translation>Измеренное сохранится.</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>Остановить и закрыть</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>Справка</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::ManualWindow</name>
    <message>
        <source>Kneepoint manual</source>
        <translation>Руководство Kneepoint (на английском)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Назад</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::Outline</name>
    <message>
        <source>Hide what is not set</source>
        <translation>Скрыть незаданное</translation>
    </message>
    <message>
        <source>Sweep, hooks, checks…</source>
        <translation>Серия, хуки, проверки…</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>Добавить шаг</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Ещё</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::OutlineRow</name>
    <message>
        <source>has a problem</source>
        <translation>есть ошибка</translation>
    </message>
    <message>
        <source>Drag it to change the order.</source>
        <translation>Перетащите, чтобы изменить порядок.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::PairsEditor</name>
    <message>
        <source>e.g. %1</source>
        <translation>напр. %1</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Имя</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Значение</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <source>A value without a name is left out.</source>
        <translation>Значение без имени пропускается.</translation>
    </message>
    <message>
        <source>“%1” is there twice, and only the last counts.</source>
        <translation>«%1» встречается дважды, учитывается только последнее.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::PlanView</name>
    <message>
        <source>Generate levels…</source>
        <translation>Создать уровни…</translation>
    </message>
    <message>
        <source>Drag a step to change its level.</source>
        <translation>Перетащите ступень, чтобы изменить её уровень.</translation>
    </message>
    <message>
        <source>Generate levels</source>
        <translation>Создать уровни</translation>
    </message>
    <message>
        <source>Use them</source>
        <translation>Применить</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>От</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>До</translation>
    </message>
    <message>
        <source>How many</source>
        <translation>Количество</translation>
    </message>
    <message>
        <source>Spacing</source>
        <translation>Шаг</translation>
    </message>
    <message>
        <source>Linear: equal steps</source>
        <translation>Линейный: равные приращения</translation>
    </message>
    <message>
        <source>Geometric: equal factors</source>
        <translation>Геометрический: равные множители</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>Уровни</translation>
    </message>
    <message>
        <source>Drag a step to change its level, or its right edge to change its length.</source>
        <translation>Потяните ступень, чтобы изменить уровень, или её правый край, чтобы изменить длительность.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::PreviewPane</name>
    <message>
        <source>Reply</source>
        <translation>Ответ</translation>
    </message>
    <message>
        <source>All requests</source>
        <translation>Вся проба</translation>
    </message>
    <message>
        <source>Experiment file</source>
        <translation>Файл эксперимента</translation>
    </message>
    <message>
        <source>Press “Try once” to see the reply here.</source>
        <translation>Нажмите «Пробный запуск», чтобы увидеть здесь ответ.</translation>
    </message>
    <message>
        <source>Click a value to use it in later steps.</source>
        <translation>Щёлкните значение, чтобы использовать его дальше.</translation>
    </message>
    <message>
        <source>To use one of these values in another request, add a step.</source>
        <translation>Чтобы использовать эти значения в другом запросе, добавьте шаг.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::RecordingDialog</name>
    <message>
        <source>Add it to the open experiment</source>
        <translation>Добавить в открытый эксперимент</translation>
    </message>
    <message>
        <source>From curl or HAR</source>
        <translation>Из curl или HAR</translation>
    </message>
    <message>
        <source>curl command</source>
        <translation>Команда curl</translation>
    </message>
    <message>
        <source>Open a HAR file…</source>
        <translation>Открыть HAR…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Отмена</translation>
    </message>
    <message>
        <source>Use the command</source>
        <translation>Взять команду</translation>
    </message>
    <message>
        <source>In the browser&apos;s network panel, choose “Copy as cURL” and paste it here, or save a whole visit as a HAR file. Credentials become environment variables and are never saved.</source>
        <translation>На панели «Сеть» в браузере выберите «Копировать как cURL» и вставьте сюда или сохраните весь сеанс в файл HAR. Учётные данные станут переменными окружения и не будут сохранены.</translation>
    </message>
    <message>
        <source>Open a HAR file</source>
        <translation>Открыть файл HAR</translation>
    </message>
    <message>
        <source>HAR files (*.har *.json)</source>
        <translation>Файлы HAR (*.har *.json)</translation>
    </message>
    <message>
        <source>Hosts of the recording</source>
        <translation>Хосты записи</translation>
    </message>
    <message>
        <source>Keep these</source>
        <translation>Оставить эти</translation>
    </message>
    <message>
        <source>Send load to</source>
        <translation>Подавать нагрузку на</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::ReplyBrowser</name>
    <message>
        <source>The reply from “Try once”</source>
        <translation>Пробный ответ</translation>
    </message>
    <message>
        <source>Extract it as {{%1}}</source>
        <translation>Извлечь как {{%1}}</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::RequestEditor</name>
    <message>
        <source>Headers</source>
        <translation>Заголовки</translation>
    </message>
    <message>
        <source>Body</source>
        <translation>Тело</translation>
    </message>
    <message>
        <source>Auth</source>
        <translation>Вход</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Данные</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>Проверки</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Ещё</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>Query</translation>
    </message>
    <message>
        <source>The query of the URL. Type {{ for a value that differs from request to request.</source>
        <translation>Параметры URL. Введите {{ для значения, которое меняется от запроса к запросу.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::RunBrowser</name>
    <message>
        <source>Search the runs</source>
        <translation>Поиск прогонов</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>Этот прогон</translation>
    </message>
    <message>
        <source>Search labels, tags and notes</source>
        <translation>Метка, тег или заметка</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>Импорт…</translation>
    </message>
    <message>
        <source>Results of k6, JMeter, Locust, autocannon, vegeta, oha or lk, logs of docker stats, tables of stages and exported runs. You can also drop files on the window.</source>
        <translation>Результаты k6, JMeter, Locust, autocannon, vegeta, oha или lk, журналы docker stats, таблицы этапов и экспортированные прогоны. Файлы можно и перетащить в окно.</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Открыть</translation>
    </message>
    <message>
        <source>Rename, tag or annotate…</source>
        <translation>Метка, теги и заметка…</translation>
    </message>
    <message>
        <source>Pin as the baseline</source>
        <translation>Закрепить как эталон</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Удалить…</translation>
    </message>
    <message>
        <source>Click a run first.</source>
        <translation>Сначала выберите прогон.</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Открепить</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Сохранить</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>Метка</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Теги</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Заметка</translation>
    </message>
    <message>
        <source>Separated by commas</source>
        <translation>Через запятую</translation>
    </message>
    <message>
        <source>Delete %1?</source>
        <translation>Удалить %1?</translation>
    </message>
    <message>
        <source>Everything that it measured goes with it. This cannot be undone.</source>
        <translation>Все его измерения тоже будут удалены. Отменить это нельзя.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Удалить</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::RunControl</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>No load was sent.</source>
        <translation>Нагрузка не подавалась.</translation>
    </message>
    <message>
        <source>Send load to %1?</source>
        <translation>Подать нагрузку на %1?</translation>
    </message>
    <message>
        <source>This is not your own machine, and a load test can disturb its users. Go on only if you are allowed to. You are asked once for each host.</source>
        <translation>Это не ваша локальная машина, и нагрузочный тест может помешать её пользователям. Продолжайте, только если вам это разрешено. Вопрос задаётся один раз для каждого хоста.</translation>
    </message>
    <message>
        <source>Send load</source>
        <translation>Подать нагрузку</translation>
    </message>
    <message>
        <source>Run these commands and scripts?</source>
        <translation>Выполнить эти команды и скрипты?</translation>
    </message>
    <message>
        <source>Run them</source>
        <translation>Выполнить</translation>
    </message>
    <message>
        <source>A probe finds nothing. Run without its CPU and memory?</source>
        <translation>Датчик ничего не находит. Запустить без его CPU и памяти?</translation>
    </message>
    <message>
        <source>Run anyway</source>
        <translation>Всё равно запустить</translation>
    </message>
    <message>
        <source>Another run is under way.</source>
        <translation>Уже идёт другой прогон.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::RunList</name>
    <message>
        <source>Runs</source>
        <translation>Прогоны</translation>
    </message>
    <message>
        <source>chosen</source>
        <translation>выбран</translation>
    </message>
    <message>
        <source>Click to compare the runs of this experiment.</source>
        <translation>Щёлкните, чтобы сравнить прогоны этого эксперимента.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::SizingForm</name>
    <message>
        <source>Workload</source>
        <translation>Нагрузка</translation>
    </message>
    <message>
        <source>CPU of</source>
        <translation>Датчик CPU</translation>
    </message>
    <message>
        <source>Cost model</source>
        <translation>Модель</translation>
    </message>
    <message>
        <source>Base (cores)</source>
        <translation>База (ядра)</translation>
    </message>
    <message>
        <source>e.g. 0.35</source>
        <translation>напр. 0.35</translation>
    </message>
    <message>
        <source>The cores used at no load.</source>
        <translation>Расход ядер без нагрузки.</translation>
    </message>
    <message>
        <source>Cores per unit</source>
        <translation>Ядер на единицу</translation>
    </message>
    <message>
        <source>e.g. 0.006</source>
        <translation>напр. 0.006</translation>
    </message>
    <message>
        <source>The cores for each track, or each request a second.</source>
        <translation>Расход ядер на один трек или один запрос в секунду.</translation>
    </message>
    <message>
        <source>Room size</source>
        <translation>Размер комнаты</translation>
    </message>
    <message>
        <source>e.g. 5, or 2:60, 5:40</source>
        <translation>напр. 5 или 2:60, 5:40</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>Раскладка</translation>
    </message>
    <message>
        <source>all, speaker or 5x5</source>
        <translation>all, speaker или 5x5</translation>
    </message>
    <message>
        <source>Whom each person sees.</source>
        <translation>Кого видит каждый участник.</translation>
    </message>
    <message>
        <source>Demand</source>
        <translation>Потребность</translation>
    </message>
    <message>
        <source>Least squares</source>
        <translation>Наименьшие квадраты</translation>
    </message>
    <message>
        <source>Per-stage ratio</source>
        <translation>Отношение по этапам</translation>
    </message>
    <message>
        <source>Typed coefficients</source>
        <translation>Свои коэффициенты</translation>
    </message>
    <message>
        <source>e.g. 1500</source>
        <translation>напр. 1500</translation>
    </message>
    <message>
        <source>The load to buy for. It gives the nodes and their price.</source>
        <translation>Нагрузка, под которую идёт закупка. По ней считаются узлы и их цена.</translation>
    </message>
    <message>
        <source>Demand in</source>
        <translation>Единица спроса</translation>
    </message>
    <message>
        <source>Growth (times)</source>
        <translation>Рост (раз)</translation>
    </message>
    <message>
        <source>Multiplies the demand.</source>
        <translation>Множитель спроса.</translation>
    </message>
    <message>
        <source>Highest use (%)</source>
        <translation>Предельная загрузка (%)</translation>
    </message>
    <message>
        <source>How much of its CPU, or of another limit, an instance may use. The rest is headroom for peaks.</source>
        <translation>CPU или того, что ещё ограничивает экземпляр. Остальное — запас на пики.</translation>
    </message>
    <message>
        <source>Spare nodes</source>
        <translation>Резервные узлы</translation>
    </message>
    <message>
        <source>Extra nodes, so that the demand is still met when some fail.</source>
        <translation>Чтобы спрос покрывался и при отказе узлов.</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>Валюта</translation>
    </message>
    <message>
        <source>e.g. $ or EUR</source>
        <translation>напр. $ или EUR</translation>
    </message>
    <message>
        <source>What the machines&apos; prices are in.</source>
        <translation>В чём указаны цены машин.</translation>
    </message>
    <message>
        <source>Prices are for</source>
        <translation>Цены за</translation>
    </message>
    <message>
        <source>More cores</source>
        <translation>Новые ядра</translation>
    </message>
    <message>
        <source>no stated time</source>
        <translation>срок не указан</translation>
    </message>
    <message>
        <source>an hour</source>
        <translation>час</translation>
    </message>
    <message>
        <source>a month</source>
        <translation>месяц</translation>
    </message>
    <message>
        <source>a year</source>
        <translation>год</translation>
    </message>
    <message>
        <source>Help if CPU was the limit</source>
        <translation>Помогают, если мешал CPU</translation>
    </message>
    <message>
        <source>Always help (assumed)</source>
        <translation>Всегда помогают (допущение)</translation>
    </message>
    <message>
        <source>Each tier</source>
        <translation>Каждое звено</translation>
    </message>
    <message>
        <source>units of work</source>
        <translation>ед. работы</translation>
    </message>
    <message>
        <source>Demand (%1)</source>
        <translation>Потребность (%1)</translation>
    </message>
    <message>
        <source>People in a room, a webinar such as 1+200, or a mix of those with their shares. Left empty, it is the mix that the run had.</source>
        <translation>Людей в комнате, вебинар вида 1+200 или их смесь с долями. Если пусто — смесь из прогона.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::SizingPage</name>
    <message>
        <source>Run</source>
        <comment>a noun</comment>
        <translation>Прогон</translation>
    </message>
    <message>
        <source>What each machine carries</source>
        <translation>Что выдерживает каждая машина</translation>
    </message>
    <message>
        <source>No sizing table.</source>
        <translation>Таблицы подбора нет.</translation>
    </message>
    <message>
        <source>Click a figure to see where it came from.</source>
        <translation>Щёлкните число, чтобы увидеть, как оно получено.</translation>
    </message>
    <message>
        <source>Machines</source>
        <translation>Машины</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Добавить</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <source>No runs yet. A sizing table comes from a run&apos;s healthy stages.</source>
        <translation>Прогонов пока нет. Таблица подбора строится по нормальным этапам прогона.</translation>
    </message>
    <message>
        <source>Verify a row…</source>
        <translation>Проверить строку…</translation>
    </message>
    <message>
        <source>Add runs with other numbers of cores or replicas, to measure how the target scales.</source>
        <translation>Добавьте прогоны с другим числом ядер или реплик, чтобы получить измеренную кривую масштабирования.</translation>
    </message>
    <message>
        <source>Tests the chosen row: runs the experiment at its load and above, on a target that has its cores.</source>
        <translation>Выполняет эксперимент при нагрузке выбранной строки и выше, на цели с её числом ядер.</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>Импорт…</translation>
    </message>
    <message>
        <source>Import machines</source>
        <translation>Импорт машин</translation>
    </message>
    <message>
        <source>Tables (*.csv *.tsv *.txt)</source>
        <translation>Таблицы (*.csv *.tsv *.txt)</translation>
    </message>
    <message>
        <source>Verify a row</source>
        <translation>Проверка строки</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Запустить</translation>
    </message>
    <message>
        <source>The target</source>
        <translation>Цель</translation>
    </message>
    <message>
        <source>Give it %1 cores before you start. Sizing predicts that it then carries %2 %3.</source>
        <translation>Перед запуском выделите ей ядер: %1. Обещано, что она понесёт %2 %3.</translation>
    </message>
    <message>
        <source>Settings to change</source>
        <translation>Изменить параметры</translation>
    </message>
    <message>
        <source>One on each line, such as base_url=http://large.test</source>
        <translation>По одному в строке, например base_url=http://large.test</translation>
    </message>
    <message>
        <source>With other runs</source>
        <translation>С другими</translation>
    </message>
    <message>
        <source>As the demand grows</source>
        <translation>С ростом потребности</translation>
    </message>
    <message>
        <source>CPU against load</source>
        <translation>CPU от нагрузки</translation>
    </message>
    <message>
        <source>Machines and prices</source>
        <translation>Машины и цены</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>Допущения</translation>
    </message>
    <message>
        <source>Type a price such as $53/month. An empty cell sets no limit.</source>
        <translation>Введите цену, например $53/month. Пустая ячейка не ограничивает.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::StartPage</name>
    <message>
        <source>Address to test</source>
        <translation>Адрес для теста</translation>
    </message>
    <message>
        <source>Run the demo</source>
        <translation>Запустить демо</translation>
    </message>
    <message>
        <source>Experiment files that you open or save appear here.</source>
        <translation>Здесь появятся открытые и сохранённые файлы экспериментов.</translation>
    </message>
    <message>
        <source>Every run is stored, and appears here.</source>
        <translation>Каждый прогон сохраняется и появляется здесь.</translation>
    </message>
    <message>
        <source>Open an experiment…</source>
        <translation>Открыть эксперимент…</translation>
    </message>
    <message>
        <source>From curl or HAR…</source>
        <translation>Из curl или HAR…</translation>
    </message>
    <message>
        <source>How much load does it take?</source>
        <translation>Какую нагрузку выдержит система?</translation>
    </message>
    <message>
        <source>Raise the load in stages, find where the system degrades, and size hardware from the stages that can be trusted. The demo takes a minute: it starts a small media relay on this machine and fills it until it breaks.</source>
        <translation>Повышайте нагрузку по этапам, найдите начало деградации и подберите ресурсы по достоверным этапам. Демо занимает минуту: оно запускает на этой машине небольшой медиаретранслятор и нагружает его до отказа.</translation>
    </message>
    <message>
        <source>Plan a test</source>
        <translation>Создать тест</translation>
    </message>
    <message>
        <source>Recent experiments</source>
        <translation>Недавние эксперименты</translation>
    </message>
    <message>
        <source>Recent runs</source>
        <translation>Недавние прогоны</translation>
    </message>
    <message>
        <source>Start from a template</source>
        <translation>Начать с шаблона</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>Запустить: %1</translation>
    </message>
    <message>
        <source>Runs it as it is. Click its name to see and change it first.</source>
        <translation>Запускает шаблон как есть. Чтобы сначала посмотреть и изменить его, щёлкните название.</translation>
    </message>
    <message>
        <source>Build a journey</source>
        <translation>Собрать сценарий</translation>
    </message>
    <message>
        <source>Several requests in a row, such as a login and what follows it. The address is its first step.</source>
        <translation>Несколько запросов подряд, например вход и то, что за ним. Этот адрес станет первым шагом.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::SteeringBar</name>
    <message>
        <source>Extend</source>
        <translation>Продлить</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>Пропустить</translation>
    </message>
    <message>
        <source>Add a stage…</source>
        <translation>Добавить этап…</translation>
    </message>
    <message>
        <source>Ends this stage, which then does not count, and goes on to the next.</source>
        <translation>Завершает этап, не засчитывая его, и переходит к следующему.</translation>
    </message>
    <message>
        <source>Measures this stage for %1 longer.</source>
        <translation>Продлевает измерение этого этапа на %1.</translation>
    </message>
    <message>
        <source>Add a stage</source>
        <translation>Добавить этап</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Добавить</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>Уровень</translation>
    </message>
    <message>
        <source>Pauses the ramp for %1.</source>
        <translation>Приостанавливает рост на %1.</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::TableView</name>
    <message>
        <source>Copy the table</source>
        <translation>Копировать таблицу</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>Копировать как Markdown</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::TimeCharts</name>
    <message>
        <source>Pause</source>
        <translation>Пауза</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>Тепловая карта</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>Нагрузка</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>Эталон</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>Показать всё</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>Добавить заметку</translation>
    </message>
    <message>
        <source>Holds the charts still. The run goes on.</source>
        <translation>Останавливает графики. Прогон продолжается.</translation>
    </message>
    <message>
        <source>Shows how the latencies of each second are spread.</source>
        <translation>Показывает распределение задержек в каждую секунду.</translation>
    </message>
    <message>
        <source>Draws the pinned baseline faintly behind, level by level.</source>
        <translation>Показывает закреплённый эталон бледным фоном, по уровням.</translation>
    </message>
    <message>
        <source>Pins a note to the newest moment in view. Right-click a chart for any other.</source>
        <translation>Ставит заметку на последний видимый момент. Для другого момента щёлкните график правой кнопкой.</translation>
    </message>
    <message>
        <source>Zooms out to the whole run.</source>
        <translation>Сбрасывает масштаб.</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Drag to zoom. Right-click for lines, log scale and pictures.</source>
        <translation>Выделите участок, чтобы приблизить. Правая кнопка — линии, лог. шкала и изображения.</translation>
    </message>
    <message>
        <source>Add a note here…</source>
        <translation>Добавить заметку здесь…</translation>
    </message>
    <message>
        <source>Remove the note “%1”</source>
        <translation>Удалить заметку «%1»</translation>
    </message>
    <message>
        <source>A note at %1</source>
        <translation>Заметка на момент %1</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Добавить</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Заметка</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::TranscriptView</name>
    <message>
        <source>Requests and replies of “Try once”</source>
        <translation>Протокол пробного запуска</translation>
    </message>
    <message>
        <source>“Try once” shows here each request, its reply, the values taken from it and its checks.</source>
        <translation>«Пробный запуск» покажет здесь каждый запрос, ответ на него, извлечённые значения и проверки.</translation>
    </message>
    <message>
        <source>Workload %1</source>
        <translation>Нагрузка %1</translation>
    </message>
</context>
<context>
    <name>kneepoint::ui::WorkerView</name>
    <message>
        <source>Workers</source>
        <translation>Воркеры</translation>
    </message>
</context>
</TS>
