#pragma once

#include <QString>

namespace kneepoint {

class Document;
struct Catalog;

/// The document's own text if it is unedited, comments included; otherwise its values, with keys in form order.
QString toToml(const Document& document, const Catalog& catalog);

} // namespace kneepoint
