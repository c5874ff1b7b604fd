// The seconds that are left, in a ring that runs down.
import QtQuick
import QtQuick.Shapes

Scene {
    id: dial

    readonly property real remaining: Show.remaining(model)
    readonly property real share: model.seconds > 0 ? Show.clamp(remaining / model.seconds) : 0
    readonly property bool urgent: share > 0 && share < 0.4 && remaining <= 5

    Rectangle {
        anchors.fill: parent
        radius: width / 2
        color: Show.look.ink
        border.color: Qt.tint(Show.look.ink, "#40FFFFFF")
        border.width: dial.width * 0.09
    }
    Shape {
        anchors.fill: parent
        preferredRendererType: Shape.CurveRenderer

        ShapePath {
            strokeColor: dial.urgent ? Show.look.wrong : Show.look.accent
            strokeWidth: dial.width * 0.09
            fillColor: "transparent"
            capStyle: ShapePath.FlatCap

            PathAngleArc {
                centerX: dial.width / 2
                centerY: dial.height / 2
                radiusX: dial.width * 0.455
                radiusY: radiusX
                startAngle: -90
                sweepAngle: 360 * dial.share
            }
        }
    }
    Words {
        anchors.fill: parent
        anchors.margins: Math.round(dial.width * 0.19)
        face: "figures"
        colour: "paper"
        text: dial.remaining > 99 ? Show.clockFace(dial.remaining) : String(Math.ceil(dial.remaining))
    }
}
