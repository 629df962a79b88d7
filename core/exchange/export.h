#pragma once

#include "core/analysis/sizing.h"
#include "core/common/enum_names.h"

namespace kneepoint {

enum class ExportFormat { Csv, Markdown, Json };
constexpr EnumNames<ExportFormat, 3> exportFormatName{{"csv", "md", "json"}};

/// `Everything` is the stages alone in CSV, which holds one table.
enum class ExportContent { Everything, Stages, Sizing };
constexpr EnumNames<ExportContent, 3> exportContentName{{"all", "stages", "sizing"}};

/// Throws InputError when the sizing table alone is asked for and there is none.
QByteArray exportRun(const RunRecord& run, const SizingRequest& request, ExportFormat format, ExportContent content);

} // namespace kneepoint
