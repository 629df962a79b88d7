<?xml version="1.0" encoding="UTF-8"?>
<testResults version="1.2">
<sample t="181" it="0" lt="0" ct="20" ts="1798698451668" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="48" it="0" lt="45" ct="20" ts="1798698451748" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451823" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="26" it="0" lt="5" ct="0" ts="1798698451824" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="5" it="0" lt="5" ct="0" ts="1798698451824" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="21" it="0" lt="21" ct="1" ts="1798698451829" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="185" it="0" lt="0" ct="20" ts="1798698451666" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="50" it="0" lt="43" ct="19" ts="1798698451750" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451827" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="25" it="0" lt="3" ct="1" ts="1798698451827" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="3" it="0" lt="3" ct="1" ts="1798698451827" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="22" it="0" lt="22" ct="1" ts="1798698451830" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="44" it="0" lt="0" ct="1" ts="1798698451857" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="21" it="0" lt="21" ct="1" ts="1798698451857" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451879" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="22" it="0" lt="2" ct="0" ts="1798698451879" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="2" it="0" lt="2" ct="0" ts="1798698451879" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="20" it="0" lt="20" ct="0" ts="1798698451881" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="46" it="0" lt="0" ct="0" ts="1798698451856" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="20" it="0" lt="20" ct="0" ts="1798698451856" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451876" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="25" it="0" lt="3" ct="0" ts="1798698451877" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="3" it="0" lt="3" ct="0" ts="1798698451877" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="22" it="0" lt="22" ct="0" ts="1798698451880" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="43" it="0" lt="0" ct="1" ts="1798698451904" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="20" it="0" lt="20" ct="0" ts="1798698451904" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451925" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="22" it="0" lt="1" ct="1" ts="1798698451925" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="1" it="0" lt="1" ct="1" ts="1798698451925" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="21" it="0" lt="21" ct="1" ts="1798698451926" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="48" it="0" lt="0" ct="2" ts="1798698451903" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="23" it="0" lt="23" ct="1" ts="1798698451903" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451927" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="23" it="0" lt="1" ct="1" ts="1798698451928" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="1" it="0" lt="1" ct="1" ts="1798698451928" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="22" it="0" lt="21" ct="0" ts="1798698451929" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="47" it="0" lt="0" ct="2" ts="1798698451948" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-1" dt="" by="318" sby="346" ng="2" na="2">
  <httpSample t="22" it="0" lt="21" ct="1" ts="1798698451948" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451970" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="25" it="0" lt="2" ct="1" ts="1798698451970" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="2" it="0" lt="2" ct="1" ts="1798698451970" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="23" it="0" lt="23" ct="2" ts="1798698451972" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="46" it="0" lt="0" ct="2" ts="1798698451951" s="false" lb="visit" rc="500" rm="Number of samples in transaction : 3, number of failing samples : 1" tn="Shoppers 1-2" dt="" by="337" sby="346" ng="2" na="2">
  <httpSample t="21" it="0" lt="21" ct="1" ts="1798698451951" s="false" lb="home" rc="500" rm="Internal Server Error" tn="Shoppers 1-2" dt="" by="115" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698451974" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="23" it="0" lt="1" ct="1" ts="1798698451974" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="1" it="0" lt="1" ct="1" ts="1798698451974" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="21" it="0" lt="21" ct="0" ts="1798698451976" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="44" it="0" lt="0" ct="1" ts="1798698451996" s="false" lb="visit" rc="500" rm="Number of samples in transaction : 3, number of failing samples : 1" tn="Shoppers 1-1" dt="" by="337" sby="346" ng="2" na="2">
  <httpSample t="22" it="0" lt="22" ct="0" ts="1798698451996" s="false" lb="home" rc="500" rm="Internal Server Error" tn="Shoppers 1-1" dt="" by="115" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698452018" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-1" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="22" it="0" lt="2" ct="1" ts="1798698452018" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="222" sby="233" ng="2" na="2">
    <httpSample t="2" it="0" lt="2" ct="1" ts="1798698452018" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-1" dt="" by="126" sby="118" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="20" it="0" lt="20" ct="0" ts="1798698452020" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-1" dt="" by="96" sby="115" ng="2" na="2">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>
<sample t="47" it="0" lt="0" ct="2" ts="1798698451998" s="true" lb="visit" rc="200" rm="Number of samples in transaction : 3, number of failing samples : 0" tn="Shoppers 1-2" dt="" by="318" sby="346" ng="1" na="1">
  <httpSample t="22" it="0" lt="22" ct="1" ts="1798698451998" s="true" lb="home" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="113" ng="2" na="2">
    <java.net.URL>http://127.0.0.1:22080/</java.net.URL>
  </httpSample>
  <sample t="0" it="0" lt="0" ct="0" ts="1798698452021" s="true" lb="show variables" rc="200" rm="OK" tn="Shoppers 1-2" dt="text" by="0" sby="0" ng="2" na="2"/>
  <httpSample t="24" it="0" lt="1" ct="1" ts="1798698452021" s="true" lb="moved" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="222" sby="233" ng="1" na="1">
    <httpSample t="1" it="0" lt="1" ct="1" ts="1798698452021" s="true" lb="moved-0" rc="302" rm="Found" tn="Shoppers 1-2" dt="" by="126" sby="118" ng="1" na="1">
      <java.net.URL>http://127.0.0.1:22080/moved</java.net.URL>
    </httpSample>
    <httpSample t="23" it="0" lt="22" ct="1" ts="1798698452022" s="true" lb="moved-1" rc="200" rm="OK" tn="Shoppers 1-2" dt="" by="96" sby="115" ng="1" na="1">
      <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
    </httpSample>
    <java.net.URL>http://127.0.0.1:22080/ok</java.net.URL>
  </httpSample>
</sample>

</testResults>
