<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-aesdesk">
    <comment>AES Desk project</comment>
    <icon name="aes-desk"/>
    <glob pattern="*.aesdesk"/>
  </mime-type>
</mime-info>
