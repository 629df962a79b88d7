#pragma once

#include "core/experiment/field.h"

#include <QWidget>

namespace kneepoint::ui {

class Label;

/// The input for one key of an experiment, with room for its problem underneath. Text that is not yet valid is
/// passed on as it is, for the same validation that a file gets.
class FieldEditor : public QWidget {
    Q_OBJECT
public:
    /// The input is named `path`.
    FieldEditor(Field field, const QJsonValue& written, const QString& path);

    void showProblem(const QString& message);
    void showOffers(const QList<Offer>& offers);

signals:
    /// Undefined when the key is to be removed.
    void edited(const QJsonValue& value);
    void offersWanted();
    void offerChosen();

private:
    QWidget* makeInput(const QJsonValue& written);
    QWidget* makeChoice(const QJsonValue& written);
    QWidget* makeTextArea(const QJsonValue& written);
    [[nodiscard]] QString placeholder() const;

    Field m_field;
    Label* m_problem;
};

} // namespace kneepoint::ui
