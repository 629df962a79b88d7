#include "core/load/webrtc/signalling/proto.h"

#include <QString>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

namespace kneepoint::webrtc {
namespace {

template <typename Read>
auto readAll(const std::string& bytes, std::uint32_t field, protozero::pbf_wire_type type, Read read) {
    QList<std::invoke_result_t<Read, protozero::pbf_reader&>> values;
    try {
        for (protozero::pbf_reader reader(bytes); reader.next(field, type);) {
            values << read(reader);
        }
    } catch (const protozero::exception&) {
        values.clear();
    }
    return values;
}

} // namespace

Proto& Proto::set(std::uint32_t field, qint64 number) {
    protozero::pbf_writer(m_bytes).add_int64(field, number);
    return *this;
}

Proto& Proto::set(std::uint32_t field, const QString& text) {
    return set(field, Proto(text.toUtf8()));
}

Proto& Proto::set(std::uint32_t field, const Proto& message) {
    protozero::pbf_writer(m_bytes).add_bytes(field, message.m_bytes);
    return *this;
}

QList<Proto> Proto::all(std::uint32_t field) const {
    return readAll(m_bytes, field, protozero::pbf_wire_type::length_delimited,
                   [](protozero::pbf_reader& reader) { return Proto(QByteArray::fromStdString(reader.get_bytes())); });
}

qint64 Proto::number(std::uint32_t field) const {
    return readAll(m_bytes, field, protozero::pbf_wire_type::varint,
                   [](protozero::pbf_reader& reader) { return reader.get_int64(); })
        .value(0);
}

} // namespace kneepoint::webrtc
