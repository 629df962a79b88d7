#include "core/experiment/toml_writer.h"

#include "core/experiment/document.h"
#include "core/experiment/schema.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace kneepoint {
namespace {

/// TOML spells strings, numbers and booleans as JSON does, except that it also escapes DEL.
QString writeScalar(const QJsonValue& value) {
    const QByteArray list = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return QString::fromUtf8(list.sliced(1).chopped(1)).replace(QChar(0x7f), "\\u007f");
}

QString writeKey(const QString& key) {
    static const QRegularExpression bare(QRegularExpression::anchoredPattern("[A-Za-z0-9_-]+"));
    return bare.match(key).hasMatch() ? key : writeScalar(key);
}

QString writeValue(const QJsonValue& value) {
    QStringList parts;
    if (value.isArray()) {
        for (const auto& item : value.toArray()) {
            parts << writeValue(item);
        }
        return '[' + parts.join(", ") + ']';
    }
    if (value.isObject()) {
        for (const QString& key : value.toObject().keys()) {
            parts << writeKey(key) + " = " + writeValue(value[key]);
        }
        return parts.isEmpty() ? QStringLiteral("{}") : QString("{ " + parts.join(", ") + " }");
    }
    return writeScalar(value);
}

QString writeTable(QJsonObject table, const Fields& fields) {
    QStringList keys;
    for (const Field& field : fields) {
        keys << field.key;
    }
    QString text;
    for (const QString& key : keys + table.keys()) {
        if (table.contains(key)) {
            text += (keys.contains(key) ? key : writeKey(key)) + " = " + writeValue(table.take(key)) + '\n';
        }
    }
    return text;
}

} // namespace

QString toToml(const Document& document, const Catalog& catalog) {
    if (!document.text().isEmpty()) {
        return document.text();
    }
    const auto body = [&](const Place& place) {
        return writeTable(document.table(place), fieldsAt(document, place, catalog));
    };
    QJsonObject top = document.root();
    QString sections;
    for (const QString& name : sectionNames()) {
        const QJsonValue value = top.value(name);
        if (value.isObject()) {
            top.remove(name);
            sections += value.toObject().isEmpty() ? QString() : QString("\n[" + name + "]\n" + body({name}));
        } else if (isRepeated(name) && value[0].isObject()) {
            top.remove(name);
            for (int index = 0; index < document.count(name); ++index) {
                sections += "\n[[" + name + "]]\n" + body({name, index});
            }
        }
    }
    return writeTable(top, fieldsAt(document, {}, catalog)) + sections;
}

bool hasComments(const QString& toml) {
    static const QRegularExpression strings(R"("""(?:\\.|.)*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*+"|'[^']*+')",
                                            QRegularExpression::DotMatchesEverythingOption);
    return QString(toml).remove(strings).contains('#');
}

} // namespace kneepoint
