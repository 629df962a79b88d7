#pragma once

#include <QUrl>
#include <QWidget>

class QTextBrowser;

namespace kneepoint::ui {

/// The manual, which is built into the program so that it matches it and needs no network.
class ManualWindow : public QWidget {
    Q_OBJECT
public:
    explicit ManualWindow(QWidget* parent);

    /// A link as the manual's pages write it, such as `window.md#sizing`.
    void open(const QUrl& link);

private:
    void showLast();

    QTextBrowser* m_text;
    /// The pages that Back leads through, and last the one that is shown.
    QList<QUrl> m_trail;
};

} // namespace kneepoint::ui
