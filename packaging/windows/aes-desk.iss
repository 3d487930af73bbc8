; The installer, for Inno Setup 6.3 or newer. packaging/build.py supplies the version and the output's name.

[Setup]
AppId=AESDesk
AppName=AES Desk
AppVersion={#Version}
DefaultDirName={autopf}\AES Desk
DisableProgramGroupPage=yes
; Teachers seldom administer their computers. /ALLUSERS installs for everyone.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=commandline
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
SetupIconFile=..\..\icons\aes-desk.ico
UninstallDisplayIcon={app}\AES Desk.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\..\dist\aes-desk\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\AES Desk"; Filename: "{app}\AES Desk.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.aesdesk"; ValueType: string; ValueData: "AESDesk.Project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\AESDesk.Project"; ValueType: string; ValueData: "AES Desk project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\AESDesk.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\AES Desk.exe,0"
Root: HKA; Subkey: "Software\Classes\AESDesk.Project\shell\open\command"; ValueType: string; ValueData: """{app}\AES Desk.exe"" ""%1"""

[Run]
Filename: "{app}\AES Desk.exe"; Description: "Open AES Desk"; Flags: nowait postinstall skipifsilent
