#pragma once

#include "farfield/editing/design.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;

namespace farfield {

class NewWorldDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewWorldDialog(QWidget* parent);

    void accept() override;

    /// Once it is accepted: the world that a heightmap was imported as, or else the design from a template.
    const QString& importedWorld() const { return imported_; }
    const Design& design() const { return design_; }
    /// What the import had to assume.
    const QString& assumptions() const { return assumptions_; }

private:
    void showTemplate();
    QString makeDesign();
    QString import();

    QListWidget* templates_;
    QLabel* about_;
    QFormLayout* form_;
    QLineEdit* name_;
    QLineEdit* width_;
    QLineEdit* cell_;
    QLineEdit* heightmap_;
    QLineEdit* folder_;
    QLabel* refusal_;
    Design design_;
    QString imported_;
    QString assumptions_;
};

} // namespace farfield
