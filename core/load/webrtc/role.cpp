#include "core/load/webrtc/role.h"

namespace kneepoint::webrtc {
namespace {

enum Layer { Low, Medium, High };

/// Where the layout cannot show everyone, views start at different publishers, so that each is watched as often.
QMap<int, int> viewOf(int person, const RoomShape& shape, const QString& layout) {
    QMap<int, int> view;
    const int speaker = person == 0 ? 1 : 0;
    if (layout == u"speaker" && speaker < shape.publishers) {
        view[speaker] = High;
    }
    for (int step = 0; step < shape.publishers && view.size() < tilesOf(layout); ++step) {
        const int publisher = (person + step) % shape.publishers;
        if (publisher != person && !view.contains(publisher)) {
            view[publisher] = layout == u"3x3" ? Medium : Low;
        }
    }
    return view;
}

} // namespace

QList<Role> rolesOf(const RoomShape& shape, const QString& layout) {
    QList<Role> roles;
    const int people = shape.publishers + (shape.everyonePublishes ? 0 : shape.subscribers);
    for (int person = 0; person < people; ++person) {
        const bool publishes = person < shape.publishers;
        const auto view = publishes && !shape.everyonePublishes ? QMap<int, int>() : viewOf(person, shape, layout);
        for (int room = 0; room < shape.rooms; ++room) {
            roles.append({room, person, publishes, view});
        }
    }
    return roles;
}

std::optional<Role> roleWithin(Role role, const RoomShape& largest, const RoomShape& shape, const QString& layout) {
    if (role.room >= shape.rooms ||
        role.person >= (role.publishes ? shape.publishers : largest.publishers + shape.subscribers)) {
        return std::nullopt;
    }
    if (role.publishes && !shape.everyonePublishes) {
        return role;
    }
    role.view.removeIf([&](const auto& entry) { return entry.key() >= shape.publishers; });
    const QMap<int, int> usual = viewOf(role.person, shape, layout);
    for (auto entry = usual.begin(); entry != usual.end() && role.view.size() < usual.size(); ++entry) {
        role.view.insert(entry.key(), role.view.value(entry.key(), entry.value()));
    }
    return role;
}

} // namespace kneepoint::webrtc
